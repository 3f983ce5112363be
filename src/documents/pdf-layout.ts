import { groupBy } from "../domain/collections.js";
import { type Block, tidy } from "../files/blocks.js";

/** A run of text as a PDF draws it. `y` grows upwards. */
export interface Fragment {
  text: string;
  x: number;
  y: number;
  width: number;
  size: number;
}

interface Line {
  text: string;
  page: number;
  y: number;
  size: number;
}

const LIST_MARKER = /^([•●○◦▪■–*-]|\d{1,2}[.)]|\(?[a-z]\)) /;
const CELL_GAP = " | ";

/** A PDF holds only placed text. Headings are told by their size, paragraphs by the space above them. */
export function layOut(pages: Fragment[][]): Block[] {
  const lines = withoutRunningLines(pages.map((fragments, index) => linesOf(fragments, index + 1)));
  const bodySize = commonest(lines.map(({ size, text }) => [size, text.length]));
  const paragraphs = paragraphsOf(lines, bodySize);
  const isHeading = ({ size, text }: Line): boolean => size > bodySize * 1.08 && text.length < 150;
  const sizes = [...new Set(paragraphs.filter(isHeading).map(({ size }) => size))].sort((a, b) => b - a);
  return paragraphs.map((line) => {
    const { text, page, size } = line;
    if (isHeading(line)) return { kind: "heading", level: sizes.indexOf(size) + 1, text, page };
    return { kind: LIST_MARKER.test(text) || text.includes(CELL_GAP) ? "item" : "paragraph", text, page };
  });
}

function linesOf(fragments: Fragment[], page: number): Line[] {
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
      y: commonest(row.map(({ y, text }) => [y, text.length])),
      size: commonest(row.map(({ size, text }) => [Math.round(size * 2) / 2, text.length])),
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
  return tidy(text);
}

/** Drops page headers and footers: lines at a page's edge that, but for a page number, stand there on most pages. */
function withoutRunningLines(pages: Line[][]): Line[] {
  const edges = pages.flatMap((lines) => {
    const byHeight = lines.toSorted((a, b) => a.y - b.y);
    return byHeight.length > 4 ? [...byHeight.slice(0, 2), ...byHeight.slice(-2)] : [];
  });
  const alike = groupBy(edges, ({ text, y }) => `${Math.round(y)} ${text.replace(/\d+( (of|\/) \d+)?$|^\d+ \|/, "#")}`);
  const repeats = [...alike.values()].filter(({ length }) => length >= 3 && length > pages.length / 2);
  // The first one stays if it has words, since it may be the only place that names the system.
  const running = new Set(repeats.flatMap((lines) => lines.slice(/\p{L}{5}/u.test(lines[0]?.text ?? "") ? 1 : 0)));
  return pages.flat().filter((line) => !running.has(line));
}

function paragraphsOf(lines: Line[], bodySize: number): Line[] {
  const gaps = lines.map(({ y }, index) => Math.round((lines[index - 1]?.y ?? y) - y));
  const leading = commonest(gaps.filter((gap) => gap > 0).map((gap) => [gap, 1]));
  const paragraphs: Line[] = [];
  for (const [index, line] of lines.entries()) {
    const open = paragraphs.at(-1);
    const gap = gaps[index] ?? 0;
    const follows = gap > 0 && gap <= 1.25 * leading * Math.max(1, line.size / bodySize);
    const opens = LIST_MARKER.test(line.text) || line.text.includes(CELL_GAP);
    if (open?.page === line.page && open.size === line.size && follows && !opens) open.text += ` ${line.text}`;
    else paragraphs.push({ ...line });
  }
  return paragraphs;
}

/** The value with the most weight; 0 if there is none. */
function commonest(weighted: [value: number, weight: number][]): number {
  const totals = new Map<number, number>();
  for (const [value, weight] of weighted) totals.set(value, (totals.get(value) ?? 0) + weight);
  return [...totals].reduce((best, entry) => (entry[1] > best[1] ? entry : best), [0, -1])[0];
}
