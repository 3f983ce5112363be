import type { Element } from "domhandler";
import { blendsIn, isTooSmall, WHITE } from "../legibility.js";
import { childAt, descendants } from "../markup.js";
import type { Part } from "./package.js";
import { nearest, settingOf } from "./word-styles.js";

// A background is a CSS colour, or undefined where it is not known.

const hex = (colour: string | undefined): string | undefined => colour && `#${colour}`;

/** Unknown if a picture or a shape lies behind the text anywhere, since its page cannot be told. */
export function pageColour(main: Part): string | undefined {
  const hasBackdrop = [main, ...main.related("header")].some(
    ({ root }) =>
      descendants(root, "wp:anchor").some(({ attribs }) => ["1", "true"].includes(attribs.behindDoc ?? "")) ||
      ["v:rect", "v:shape"].some((name) =>
        descendants(root, name).some(({ attribs }) => /z-index:-/.test(attribs.style ?? "")),
      ),
  );
  return hasBackdrop ? undefined : (hex(childAt(main.root, "w:background")?.attribs["w:color"]) ?? WHITE);
}

/** The background within a `w:shd` element's shading. */
export function shaded(shading: Element | undefined, around: string | undefined): string | undefined {
  const { "w:val": pattern = "clear", "w:fill": fill = "auto" } = shading?.attribs ?? {};
  if (!["clear", "nil"].includes(pattern)) return undefined;
  return fill === "auto" ? around : hex(fill);
}

/** A table's style may shade any of its rows and columns. */
export const tableColour = (table: Element, styles: Element[], around: string | undefined): string | undefined =>
  styles.some((style) => descendants(style, "w:shd").length > 0)
    ? undefined
    : shaded(childAt(table, "w:tblPr", "w:shd"), around);

/** `holders` are a run and its styles, nearest first. */
export function isIllegible(holders: Element[], around: string | undefined): boolean {
  const setting = (name: string): string | undefined => settingOf(nearest(holders, "w:rPr", name));
  const highlight = setting("w:highlight") ?? "none";
  const background = highlight === "none" ? shaded(nearest(holders, "w:rPr", "w:shd"), around) : highlight;
  return isTooSmall(Number(setting("w:sz")) / 2) || blendsIn(hex(setting("w:color")), background);
}
