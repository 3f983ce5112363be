import { groupBy, unique } from "../../domain/collections.js";
import { type Block, rowText } from "../../files/blocks.js";
import { wrapped } from "../broken-words.js";
import { commonest, LEADER, type PdfLine } from "./lines.js";

type PagedLine = PdfLine & { page: number };

const LIST_MARKER = /^([•●○◦▪■–*☐☑☒✓✗-]|\d{1,2}[.)]|\(?[a-z]\)) /;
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
    if (headings.has(line)) return { kind: "heading", level: sizes.indexOf(size) + 1, text, page };
    return { kind: opensItem(line) ? "item" : "paragraph", text, page };
  });
}

const isProse = ({ cells, image }: PdfLine): boolean => !cells && !image;

const opensItem = ({ text, stretches }: PdfLine): boolean => LIST_MARKER.test(text) || stretches.length > 1;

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
  const headings = paragraphs.filter(
    (line) => line.text.length < 150 && !line.text.includes(LEADER) && (isLarge(line) || isSetApart(line)),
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

function paragraphsOf(lines: PagedLine[], bodySize: number): PagedLine[] {
  const spaced = lines.map((line, index) => ({ ...line, gap: Math.round((lines[index - 1]?.y ?? line.y) - line.y) }));
  // A long line wraps, so the gap under it is the one between the lines of a paragraph.
  const under = spaced
    .map(({ gap }, index) => ({ gap, text: lines[index - 1]?.text ?? "" }))
    .filter(({ gap }) => gap > 0);
  const leading = Math.min(commonest(under, ({ gap }) => gap) ?? 0, 2.4 * bodySize);
  const paragraphs: PagedLine[] = [];
  for (const line of spaced) {
    const open = paragraphs.at(-1);
    const follows = line.gap > 0 && line.gap <= 1.25 * leading * Math.max(1, line.size / bodySize);
    const goesOn = open && isProse(open) && isProse(line) && open.size === line.size && !opensItem(line);
    // A word that is broken at the foot of a column or a page takes its paragraph along.
    if (
      goesOn &&
      ((open.page === line.page && follows) || /\p{Ll}-\n\p{Ll}/u.test(wrapped(open.text.slice(-2), line.text)))
    ) {
      open.text = wrapped(open.text, line.text);
      open.fonts.push(...line.fonts);
    } else paragraphs.push(line);
  }
  return paragraphs;
}
