import type { Span, Table } from "../document/blocks.js";
import { diagramSize, isKeptWhole, type TextArea, type WordBlock, type WordParagraph } from "./layout.js";
import { CELL_MARGIN, PARAGRAPH_STYLES, type ParagraphStyle } from "./styles.js";

/** Arial's letters by their width in thousandths of an em. Digits and most small letters take 556. */
const ARIAL: Record<number, string> = {
  222: "ijl'’‘",
  278: " !,./:;I[\\]ft",
  333: '()-r"“”›',
  500: "Jcksvxyz",
  611: "FTZ",
  667: "&ABEKPSVXY",
  722: "CDHNRUw",
  778: "GOQ",
  833: "Mm",
  944: "W%@…",
};

const WIDTHS = new Map(
  Object.entries(ARIAL).flatMap(([width, letters]) => Array.from(letters, (letter) => [letter, Number(width)])),
);

const ARIAL_LINE_HEIGHT = 1.149;
const BOLD_WIDTH = 1.07;

function emsOf(word: string): number {
  let width = 0;
  for (const letter of word) width += WIDTHS.get(letter) ?? (letter > "\u2e7f" ? 1000 : 556);
  return width / 1000;
}

/** Fills each line with words, which may break after a space or a hyphen. */
function lineCount(spans: Span[], { size, bold }: ParagraphStyle, width: number): number {
  const room = width / size;
  let [lines, used] = [1, 0];
  for (const { text, mark } of spans) {
    const weight = bold || mark === "strong" ? BOLD_WIDTH : 1;
    for (const word of text.match(/\n| |[^ \n-]+-?|-/g) ?? []) {
      const ems = emsOf(word) * weight;
      if (word === "\n") [lines, used] = [lines + 1, 0];
      else if (word === " " || used + ems <= room) used += ems;
      else [lines, used] = [lines + Math.floor(ems / room) + Number(used > 0), ems % room];
    }
  }
  return lines;
}

/** What takes up height on a page. Lengths are in points. */
interface Box extends Pick<WordParagraph, "keepNext" | "newPage"> {
  height: number;
  /** How much of it must fit on the page where it starts. */
  least: number;
  before: number;
  after: number;
  /** Of the table's header, which is repeated above it on a new page. */
  header?: number;
  anchor?: string;
}

const lineHeightOf = ({ size }: ParagraphStyle): number => size * ARIAL_LINE_HEIGHT;

function paragraphBox({ spans, keepNext, newPage, before, style: id }: WordParagraph, width: number): Box {
  const style: ParagraphStyle = PARAGRAPH_STYLES[id];
  const { border, indent = 0, after = 0 } = style;
  const lines = lineCount(spans, style, width - indent);
  const height = lines * lineHeightOf(style) + (border && border.side !== "left" ? border.width + border.space : 0);
  // No line is left alone at the foot or the head of a page.
  const least = style.keepNext || lines < 4 ? height : 2 * lineHeightOf(style);
  const spacing = { before: before ?? style.before ?? 0, after };
  return { height, least, ...spacing, keepNext: keepNext || style.keepNext, newPage, anchor: spans[0]?.anchor };
}

function rowBoxes({ columns, rows }: Table, width: number): Box[] {
  const heightOf = (row: Span[][], style: ParagraphStyle): number => {
    const lines = columns.map(({ share }, index) =>
      lineCount(row[index] ?? [], style, (width * share) / 100 - 2 * CELL_MARGIN),
    );
    return Math.max(...lines) * lineHeightOf(style) + (style.before ?? 0) + (style.after ?? 0) + 0.5;
  };
  const header = heightOf(
    columns.map(({ header: text }) => [{ text }]),
    PARAGRAPH_STYLES.HeaderCell,
  );
  const body = rows.map((row): Box => {
    const height = heightOf(row, PARAGRAPH_STYLES.Cell);
    return { height, least: isKeptWhole(row) ? height : header, before: 0, after: 0, header };
  });
  return [{ height: header, least: header, before: 0, after: 0, keepNext: true }, ...body];
}

function boxesOf(block: WordBlock, area: TextArea): Box | Box[] {
  if (block.kind === "paragraph") return paragraphBox(block, area.width);
  if (block.kind === "table") return rowBoxes(block, area.width);
  const { height } = diagramSize(block, area);
  return { height, least: height, before: 0, after: PARAGRAPH_STYLES.Normal.after, keepNext: true };
}

/**
 * The page of each heading, by its anchor, as our own styles set the text. Word shows the numbers that a table of
 * contents was saved with, so they have to be worked out here.
 */
export function pageNumbers(blocks: WordBlock[], area: TextArea): Map<string | undefined, number> {
  const boxes = blocks.flatMap((block) => boxesOf(block, area));
  const gapAbove = (index: number): number => Math.max(boxes[index]?.before ?? 0, boxes[index - 1]?.after ?? 0);
  const needOf = (index: number): number => {
    const { keepNext, height = 0, least = 0 } = boxes[index] ?? {};
    return gapAbove(index) + (keepNext && !boxes[index + 1]?.newPage ? height + needOf(index + 1) : least);
  };
  const pages = new Map<string | undefined, number>();
  let [page, used] = [1, 0];
  for (const [index, { newPage, before, header = 0, height, anchor }] of boxes.entries()) {
    const need = needOf(index);
    if (newPage || (used + need > area.height && need <= area.height))
      [page, used] = [page + 1, newPage ? before : header];
    else used += gapAbove(index);
    pages.set(anchor, page);
    used += height;
    while (used > area.height) [page, used] = [page + 1, used - area.height + header];
  }
  return pages;
}
