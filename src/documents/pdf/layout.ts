import { groupBy, unique } from "../../domain/collections.js";
import { type Block, rowText } from "../../files/blocks.js";
import { commonest, LEADER, type PdfLine } from "./lines.js";
import { isProse, opensItem, type PagedLine, paragraphsOf } from "./paragraphs.js";

const CAPTION = /^\p{L}+\.? \d+[.:] /u;

/** A PDF holds only placed text. Headings are told by their size or font, paragraphs by the space above them. */
export function layOut(pages: PdfLine[][]): Block[] {
  const lines = withoutRunningLines(pages.map((own, index) => own.map((line) => ({ ...line, page: index + 1 }))));
  const bodySize = commonest(lines, ({ size }) => size) ?? 0;
  const bodyFont = commonest(lines, ({ fonts }) => fonts[0]) ?? "";
  const paragraphs = paragraphsOf(withHeadersCarried(lines), bodySize);
  const headings = headingsAmong(paragraphs.filter(isProse), { bodySize, bodyFont });
  const sizes = unique(Array.from(headings, ({ size }) => size)).sort((a, b) => b - a);
  return paragraphs.map((line): Block => {
    const { text, page, size, cells, header, image } = line;
    if (image) return { kind: "paragraph", text, page, images: [image] };
    if (cells) return { kind: "row", text: rowText(cells), page, cells, header };
    if (headings.has(line))
      return { kind: "heading", level: sizes.indexOf(size) + 1, text: text.replace(/(?<![-‐])\n/g, " "), page };
    return { kind: opensItem(line) ? "item" : "paragraph", text, page };
  });
}

function headingsAmong(
  paragraphs: PagedLine[],
  { bodySize, bodyFont }: { bodySize: number; bodyFont: string },
): Set<PagedLine> {
  const isLarge = ({ size }: PagedLine): boolean => size > bodySize * 1.08;
  const isSetApart = ({ size, fonts, text }: PagedLine): boolean =>
    size >= bodySize &&
    !fonts.includes(bodyFont) &&
    /^[\d. ]*\p{Lu}[^|]{2,70}[\p{L})?]$/u.test(text) &&
    !CAPTION.test(text);
  // A title with a sentence below it is large only beside the small print of long tables.
  const hasSentence = ({ text }: PagedLine): boolean => /\n.*[.:]$/.test(text);
  const headings = paragraphs.filter(
    (line) =>
      line.text.length < 150 &&
      !line.text.includes(LEADER) &&
      !hasSentence(line) &&
      (isLarge(line) || isSetApart(line)),
  );
  // On a cover, authors and dates are large too, and would head the pages that follow.
  const first = paragraphs.filter(({ page }) => page === 1);
  if (!commonest(first, isLarge) || first.length === paragraphs.length) return new Set(headings);
  const [title] = first.toSorted((a, b) => b.size - a.size);
  return new Set(headings.filter((line) => line.page > 1 || line === title));
}

/** Drops page headers and footers: lines at a page's edge that, but for a page number, stand there on most pages. */
function withoutRunningLines(pages: PagedLine[][]): PagedLine[] {
  const edges = pages.flatMap((lines) => {
    const byHeight = lines.filter(({ text }) => text).toSorted((a, b) => a.y - b.y);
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

/** A table that goes on over the page keeps its header, whether or not the page repeats it. */
function withHeadersCarried(lines: PagedLine[]): PagedLine[] {
  let carried: string[] | undefined;
  for (const [index, line] of lines.entries()) {
    const above = lines[index - 1];
    if (!line.cells) continue;
    if (!line.header) {
      const goesOn = above?.page !== line.page && above?.cells?.length === line.cells.length;
      const header = goesOn ? (above.header ?? above.cells) : undefined;
      carried = header?.join() === line.cells.join() ? undefined : header;
    }
    line.header = carried ?? line.header;
  }
  return lines;
}
