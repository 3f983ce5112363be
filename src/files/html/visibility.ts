import type { Element } from "domhandler";
import { blendsIn, isTooSmall, isTransparent } from "../legibility.js";
import type { Style } from "./styles.js";

/** How an element's text is drawn. What is undefined is not known, and hides nothing. */
export interface Ink {
  colour?: string;
  background?: string;
  isTiny?: boolean;
}

const POINTS_IN: Record<string, number> = { pt: 1, px: 0.75, em: 12, rem: 12, "%": 0.12 };

function points(length = ""): number {
  const [, number, unit = "px"] = /^(-?[\d.]+)([a-z%]+)?$/.exec(length) ?? [];
  return Number(number) && Number(number) * (POINTS_IN[unit] ?? Number.NaN);
}

const isZero = (length: string | undefined): boolean => Number.parseFloat(length ?? "") === 0;
const isFarOut = (length: string | undefined): boolean => points(length) < -700;
const floats = ({ position = "" }: Style): boolean => /absolute|fixed/.test(position);

/** Whether nothing of an element is seen, whatever its children's styles. */
export const isHidden = ({ attribs }: Element, style: Style): boolean =>
  "hidden" in attribs ||
  style.display === "none" ||
  /hidden|collapse/.test(style.visibility ?? "") ||
  isZero(style.opacity) ||
  isFarOut(style["text-indent"]) ||
  (floats(style) && [style.left, style.top].some(isFarOut)) ||
  (style.overflow === "hidden" && [style.height, style["max-height"], style.width].some(isZero));

export const isIllegible = ({ colour, background, isTiny }: Ink): boolean =>
  isTiny || blendsIn(colour, background) || (isTransparent(colour) && background !== undefined);

export function inkOf(element: Element, style: Style, around: Ink): Ink {
  const { name, attribs } = element;
  const size = style["font-size"];
  const inherited = name === "a" && attribs.href ? undefined : around.colour;
  const colour = style.color ?? (name === "font" ? attribs.color : undefined) ?? inherited;
  return {
    colour: colour === "inherit" ? around.colour : colour,
    background: backgroundOf(element, style, around),
    isTiny: size ? isZero(size) || isTooSmall(Number.isNaN(points(size)) ? Infinity : points(size)) : around.isTiny,
  };
}

function backgroundOf({ name, attribs }: Element, style: Style, around: Ink): string | undefined {
  const hasImage = attribs.background || (style["background-image"] ?? "none") !== "none";
  // Text that floats may lie over anything, and a gradient may show through transparent letters.
  if (hasImage || floats(style) || name === "mark" || style["text-shadow"] || style.background?.includes("gradient"))
    return undefined;
  const own = style["background-color"] ?? style.background ?? attribs.bgcolor;
  return own === undefined || own === "none" || isTransparent(own) ? around.background : own;
}
