import { chunksBySize } from "../domain/collections.js";

/** A letter's width in ems. No font is at hand, so this errs on the wide side of Helvetica's. */
function emsOf(letter: string): number {
  if (/[\s.,:;'ijlft()/-]/.test(letter)) return 0.33;
  if (/[\p{Lu}mw]/u.test(letter)) return 0.76;
  return (letter.codePointAt(0) ?? 0) > 0x2e7f ? 1 : 0.58;
}

export const widthOf = (text: string, size: number): number =>
  Array.from(text).reduce((ems, letter) => ems + emsOf(letter), 0) * size;

/** Breaks text between words, and inside one that is too long for a line. What exceeds `maxLines` ends in "…". */
export function wrap(text: string, { size, width, maxLines }: { size: number; width: number; maxLines: number }) {
  const measure = (part: string): number => widthOf(part, size);
  const fit = (parts: string[]): string[] => chunksBySize(parts, measure, width).map((pack) => pack.join(""));
  const words = (text.match(/\S+/g) ?? []).flatMap((word) => fit([...word, " "]));
  const lines = fit(words).flatMap((line) => line.trim() || []);
  return lines.length > maxLines ? [...lines.slice(0, maxLines - 1), `${lines[maxLines - 1]}…`] : lines;
}
