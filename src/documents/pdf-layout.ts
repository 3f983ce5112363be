import { groupBy, unique } from "../domain/collections.js";
import { type Block, tidy } from "../files/blocks.js";

/** A run of text as a PDF draws it. `y` grows upwards. */
export interface Fragment {
  text: string;
  x: number;
  y: number;
  width: number;
  size: number;
  font: string;
}

interface PdfLine {
  text: string;
  page: number;
  y: number;
  size: number;
  fonts: string[];
}

const LIST_MARKER = /^([•●○◦▪■–*-]|\d{1,2}[.)]|\(?[a-z]\)) /;
const CAPTION = /^\p{L}+\.? \d+[.:] /u;
/** What is left of the dots in a table of contents. */
const LEADER = " … ";
const CELL_GAP = " | ";

/** A PDF holds only placed text. Headings are told by their size or font, paragraphs by the space above them. */
export function layOut(pages: Fragment[][]): Block[] {
  const lines = withoutRunningLines(pages.map((fragments, index) => linesOf(fragments, index + 1)));
  const bodySize = commonest(lines, ({ size }) => size) ?? 0;
  const paragraphs = paragraphsOf(lines, bodySize);
  const bodyFont = commonest(pages.flat(), ({ font }) => font) ?? "";
  const headings = headingsAmong(paragraphs, { bodySize, bodyFont });
  const sizes = unique(Array.from(headings, ({ size }) => size)).sort((a, b) => b - a);
  return paragraphs.map((line) => {
    const { text, page, size } = line;
    if (headings.has(line)) return { kind: "heading", level: sizes.indexOf(size) + 1, text, page };
    return { kind: opensItem(text) ? "item" : "paragraph", text, page };
  });
}

const opensItem = (text: string): boolean => LIST_MARKER.test(text) || text.includes(CELL_GAP);

function headingsAmong(
  paragraphs: PdfLine[],
  { bodySize, bodyFont }: { bodySize: number; bodyFont: string },
): Set<PdfLine> {
  const isLarge = ({ size }: PdfLine): boolean => size > bodySize * 1.08;
  const isSetApart = ({ size, fonts, text }: PdfLine): boolean =>
    size >= bodySize &&
    !fonts.includes(bodyFont) &&
    /^[\d. ]*\p{Lu}[^|]{2,70}[\p{L})?]$/u.test(text) &&
    !CAPTION.test(text);
  const headings = paragraphs.filter(
    (line) => line.text.length < 150 && !line.text.includes(LEADER) && (isLarge(line) || isSetApart(line)),
  );
  // On a cover, authors and dates are large too, and would head the pages that follow.
  const first = paragraphs.filter(({ page }) => page === 1);
  if (!commonest(first, isLarge) || first.length === paragraphs.length) return new Set(headings);
  const [title] = first.toSorted((a, b) => b.size - a.size);
  return new Set(headings.filter((line) => line.page > 1 || line === title));
}

function linesOf(fragments: Fragment[], page: number): PdfLine[] {
  const rows: Fragment[][] = [];
  for (const fragment of fragments.filter(({ text }) => text)) {
    const row = rows.at(-1);
    const last = row?.at(-1);
    if (row && last && Math.abs(last.y - fragment.y) < 0.6 * Math.max(last.size, fragment.size)) row.push(fragment);
    else rows.push([fragment]);
  }
  return rows
    .map((row) => ({
      text: joinFragments(row),
      page,
      y: commonest(row, ({ y }) => y) ?? 0,
      size: commonest(row, ({ size }) => Math.round(size * 2) / 2) ?? 0,
      fonts: row.filter(({ text }) => tidy(text)).map(({ font }) => font),
    }))
    .filter(({ text }) => text);
}

/** A wide gap within a line parts the cells of a table, unless it only follows a bullet or a section's number. */
function joinFragments(row: Fragment[]): string {
  let text = "";
  let end = Number.POSITIVE_INFINITY;
  for (const { text: next, x, width, size } of row) {
    if (tidy(next)) {
      if (x - end > 1.5 * size && /\p{L}\p{L}/u.test(text)) text += CELL_GAP;
      else if (x - end > 0.25 * size) text += " ";
      end = x + width;
    }
    text += next;
  }
  return tidy(text.replace(/\.{4,}/g, LEADER));
}

/** Drops page headers and footers: lines at a page's edge that, but for a page number, stand there on most pages. */
function withoutRunningLines(pages: PdfLine[][]): PdfLine[] {
  const edges = pages.flatMap((lines) => {
    const byHeight = lines.toSorted((a, b) => a.y - b.y);
    return byHeight.length > 4 ? [...byHeight.slice(0, 2), ...byHeight.slice(-2)] : [];
  });
  const alike = groupBy(
    edges,
    ({ text, y }) => `${Math.round(y)} ${text.replace(/\b\d+( ?(of|\/) ?\d+)?$|^\d+ \|/, "#")}`,
  );
  const repeats = [...alike.values()].filter(({ length }) => length >= 3 && length > pages.length / 2);
  // The first one stays if it has words, since it may be the only place that names the system.
  const running = new Set(repeats.flatMap((lines) => lines.slice(/\p{L}{5}/u.test(lines[0]?.text ?? "") ? 1 : 0)));
  return pages.flat().filter((line) => !running.has(line));
}

function paragraphsOf(lines: PdfLine[], bodySize: number): PdfLine[] {
  const spaced = lines.map((line, index) => ({ ...line, gap: Math.round((lines[index - 1]?.y ?? line.y) - line.y) }));
  // A long line wraps, so the gap under it is the one between the lines of a paragraph.
  const under = spaced
    .map(({ gap }, index) => ({ gap, text: lines[index - 1]?.text ?? "" }))
    .filter(({ gap }) => gap > 0);
  const leading = Math.min(commonest(under, ({ gap }) => gap) ?? 0, 2.4 * bodySize);
  const paragraphs: PdfLine[] = [];
  for (const line of spaced) {
    const open = paragraphs.at(-1);
    const follows = line.gap > 0 && line.gap <= 1.25 * leading * Math.max(1, line.size / bodySize);
    if (open?.page === line.page && open.size === line.size && follows && !opensItem(line.text)) {
      open.text += ` ${line.text}`;
      open.fonts.push(...line.fonts);
    } else paragraphs.push(line);
  }
  return paragraphs;
}

/** The value that the most characters have. */
function commonest<Item extends { text: string }, Value>(
  items: Item[],
  read: (item: Item) => Value,
): Value | undefined {
  const totals = new Map<Value, number>();
  for (const item of items) totals.set(read(item), (totals.get(read(item)) ?? 0) + item.text.length);
  return [...totals].sort((a, b) => b[1] - a[1])[0]?.[0];
}
