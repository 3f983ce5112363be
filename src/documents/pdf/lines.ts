import { type ImageLink, tidy } from "../../files/blocks.js";
import { joinStruck, lowered, raised } from "../../files/marks.js";

/** A run of text as a PDF draws it. `y` grows upwards. */
export interface Fragment {
  text: string;
  x: number;
  y: number;
  width: number;
  size: number;
  font: string;
}

/** The words of a line between two wide gaps. */
export interface Stretch {
  text: string;
  x0: number;
  x1: number;
  /** Set if a bullet or number was joined to the words after it. In a table, the two may be cells. */
  parts?: [marker: Stretch, words: Stretch];
}

export interface PdfLine {
  text: string;
  y: number;
  size: number;
  fonts: string[];
  stretches: Stretch[];
  /** If it is a row of a table. */
  cells?: string[];
  header?: string[];
  /** If it stands for a figure. */
  image?: ImageLink;
}

/** What is left of the dots in a table of contents. */
export const LEADER = " … ";

export function linesOf(fragments: Fragment[]): PdfLine[] {
  const rows: Fragment[][] = [];
  for (const fragment of fragments.filter(({ text }) => text)) {
    const row = rows.at(-1);
    const last = row?.at(-1);
    if (row && last && Math.abs(last.y - fragment.y) < 0.6 * Math.max(last.size, fragment.size)) row.push(fragment);
    else rows.push([fragment]);
  }
  return rows
    .map((row) => {
      const stretches = stretchesOf(row);
      return {
        text: stretches.map(({ text }) => text).join(" | "),
        y: commonest(row, ({ y }) => y) ?? 0,
        size: commonest(row, ({ size }) => Math.round(size * 2) / 2) ?? 0,
        fonts: row.filter(({ text }) => tidy(text)).map(({ font }) => font),
        stretches,
      };
    })
    .filter(({ text }) => text);
}

/** A wide gap within a line separates the cells of a table, unless it only follows a bullet or a section's number. */
function stretchesOf(row: Fragment[]): Stretch[] {
  const stretches: Stretch[] = [];
  let base = row.reduce((largest, fragment) => (fragment.size > largest.size ? fragment : largest));
  let script = { text: "", mark: raised };
  for (const fragment of row) {
    const { text, x, y, width, size } = fragment;
    const open = stretches.at(-1);
    const gap = x - (open?.x1 ?? -Infinity);
    const isBlank = !tidy(text);
    const isScript =
      !isBlank &&
      gap > -2 * size &&
      gap < 0.5 * base.size &&
      size < 1.01 * base.size &&
      Math.abs(y - base.y) > (size < 0.9 * base.size ? 0.08 : 0.25) * base.size;
    if (open && !isScript) {
      open.text += script.mark(script.text);
      script.text = "";
    }
    if (isScript) script = { text: script.text + text, mark: y > base.y ? raised : lowered };
    else if (open && (isBlank || gap <= 1.5 * size)) open.text += (gap > 0.25 * size || gap < -size ? " " : "") + text;
    else if (!isBlank) stretches.push({ text, x0: x, x1: x });
    if (isBlank) continue;
    Object.assign(stretches.at(-1) ?? {}, { x1: Math.max(x + width, stretches.at(-1)?.x1 ?? 0) });
    if (!isScript) base = fragment;
  }
  const last = stretches.at(-1);
  if (last) last.text += script.mark(script.text);
  const tidied = stretches.map((stretch) => ({ ...stretch, text: tidyWords(stretch.text) }));
  const [marker, words, more] = tidied;
  if (!marker || !words || more || /\p{L}\p{L}/u.test(marker.text)) return tidied;
  return [{ ...words, x0: marker.x0, text: tidyWords(`${marker.text} ${words.text}`), parts: [marker, words] }];
}

const tidyWords = (text: string): string =>
  joinStruck(tidy(text.replace(/\u00ad\s*$|(?<=\p{L}) ‐\s*$/u, "-").replace(/\.{4,}/g, LEADER)));

/** The value that the most characters have. */
export function commonest<Item extends { text: string }, Value>(
  items: Item[],
  read: (item: Item) => Value,
): Value | undefined {
  const totals = new Map<Value, number>();
  for (const item of items) totals.set(read(item), (totals.get(read(item)) ?? 0) + item.text.length);
  return [...totals].sort((a, b) => b[1] - a[1])[0]?.[0];
}
