import type { Element } from "domhandler";
import { descendants, escapeMarkup, textIn } from "../markup.js";
import type { Part } from "./package.js";

export const imageHtml = (source = "", label = ""): string =>
  `<img src="${escapeMarkup(source)}" alt="${escapeMarkup(label)}">`;

/** The words of a SmartArt graphic, or the figures of a chart, which lie in a part of their own. */
export function graphicHtml({ name, attribs }: Element, part: Part): string {
  const root = part.open(attribs[name === "dgm:relIds" ? "r:dm" : "r:id"])?.root;
  const texts = (parent: Element, tag: string): string[] => descendants(parent, tag).map(textIn);
  const lines = [
    ...descendants(root, "a:p").map((paragraph) => texts(paragraph, "a:t").join("")),
    ...descendants(root, "c:ser").flatMap(({ children }) =>
      ["c:tx", "c:cat", "c:val"].map((tag) =>
        descendants({ children }, tag)
          .flatMap((data) => texts(data, "c:v"))
          .join(", "),
      ),
    ),
  ];
  return ` [${name === "dgm:relIds" ? "diagram" : "chart"}: ${escapeMarkup(lines.filter(Boolean).join("; "))}] `;
}
