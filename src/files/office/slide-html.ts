import { type Element, isTag } from "domhandler";
import { DomUtils } from "htmlparser2";
import { childAt, childElements, descendants, escapeMarkup, textIn } from "../markup.js";
import { graphicHtml, imageHtml } from "./graphics.js";
import type { Part } from "./package.js";
import { illegibleRuns } from "./slide-ink.js";
import { textHtml } from "./slide-text.js";

/** Placeholders that number or date a slide. */
const NUMBER_AND_DATE_PLACEHOLDERS = ["sldNum", "dt", "sldImg", "hdr"];

const settingsOf = (shape: Element): Element | undefined => shape.children.find(isTag);
const identityOf = (shape: Element): Record<string, string> => childAt(settingsOf(shape), "p:cNvPr")?.attribs ?? {};
const placeholderOf = (shape: Element): string | undefined => {
  const placeholder = childAt(settingsOf(shape), "p:nvPr", "p:ph");
  return placeholder && (placeholder.attribs.type ?? "body");
};
const wordsOf = (shape: Element): string =>
  descendants(shape, "a:p")
    .map((paragraph) => descendants(paragraph, "a:t").map(textIn).join(""))
    .join(" ")
    .trim();

/** A slide, or its notes, as HTML with the title first. Words that are not seen are added to `hidden`. */
export function slideHtml(slide: Part, hidden: string[]): string {
  for (const run of illegibleRuns(slide)) {
    hidden.push(textIn(run));
    DomUtils.removeElement(run);
  }
  const shapes = shapesIn(childAt(slide.root, "p:cSld", "p:spTree"), hidden);
  const title = shapes.find(
    (shape) => /title/i.test(placeholderOf(shape) ?? "") && placeholderOf(shape) !== "subTitle" && wordsOf(shape),
  );
  const names = new Map(
    shapes.map((shape) => [identityOf(shape).id, wordsOf(shape) || identityOf(shape).descr || identityOf(shape).name]),
  );
  const heading = title ? `<h1>${textHtml(childAt(title, "p:txBody"))}</h1>` : "";
  const rest = shapes
    .filter((shape) => shape !== title)
    .map((shape) => (shape.name === "p:cxnSp" ? connectorHtml(shape, names) : shapeHtml(shape, slide)));
  return (heading + rest.join("")).replace(/<\/(su[bp])><\1>/g, "");
}

function shapesIn(group: Element | undefined, hidden: string[]): Element[] {
  return (group?.children.filter(isTag) ?? []).flatMap((shape) => {
    if (["1", "true"].includes(identityOf(shape).hidden ?? "")) {
      hidden.push(wordsOf(shape));
      return [];
    }
    if (shape.name === "mc:AlternateContent") return shapesIn(childAt(shape, "mc:Choice"), hidden);
    if (shape.name === "p:grpSp") return shapesIn(shape, hidden);
    return NUMBER_AND_DATE_PLACEHOLDERS.includes(placeholderOf(shape) ?? "") ? [] : [shape];
  });
}

function shapeHtml(shape: Element, slide: Part): string {
  const images = descendants(shape, "a:blip").map(({ attribs }) =>
    imageHtml(slide.target(attribs["r:embed"] ?? attribs["r:link"]), identityOf(shape).descr),
  );
  const graphics = ["dgm:relIds", "c:chart"]
    .flatMap((name) => descendants(shape, name))
    .map((graphic) => graphicHtml(graphic, slide));
  const text = textHtml(childAt(shape, "p:txBody"), {
    hasBullets: placeholderOf(shape) === "body" && slide.root?.name === "p:sld",
  });
  return [
    text,
    ...descendants(shape, "a:tbl").map(tableHtml),
    ...[...images, ...graphics].map((html) => `<p>${html}</p>`),
  ].join("");
}

function tableHtml(table: Element): string {
  const cellHtml = (cell: Element): string => {
    const { hMerge, vMerge, gridSpan, rowSpan } = cell.attribs;
    if ([hMerge, vMerge].some((merge) => merge === "1" || merge === "true")) return "";
    return `<td colspan=${Number(gridSpan)} rowspan=${Number(rowSpan)}>${textHtml(childAt(cell, "a:txBody"))}</td>`;
  };
  return `<table>${childElements(table, "a:tr")
    .map((row) => `<tr>${childElements(row, "a:tc").map(cellHtml).join("")}</tr>`)
    .join("")}</table>`;
}

/** A line that is attached to two shapes, with its arrowheads. */
function connectorHtml(connector: Element, names: Map<string | undefined, string | undefined>): string {
  const [from, to] = ["a:stCxn", "a:endCxn"].map((end) => names.get(descendants(connector, end)[0]?.attribs.id ?? ""));
  const [back, forth] = ["a:headEnd", "a:tailEnd"].map(
    (end) => (descendants(connector, end)[0]?.attribs.type ?? "none") !== "none",
  );
  const arrow = back ? (forth ? "↔" : "←") : forth ? "→" : "—";
  return from && to ? `<p data-item=1>- ${escapeMarkup(`${from.slice(0, 200)} ${arrow} ${to.slice(0, 200)}`)}</p>` : "";
}
