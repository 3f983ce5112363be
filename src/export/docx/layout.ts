import {
  contentsOf,
  type Diagram,
  type Outline,
  type OutlineBlock,
  type Span,
  type Table,
} from "../document/blocks.js";
import type { ParagraphStyleId } from "./styles.js";

export interface WordParagraph {
  kind: "paragraph";
  style: ParagraphStyleId;
  spans: Span[];
  /** Stands before a tab. */
  label?: string;
  /** For an entry of the table of contents, the anchor whose page it gives. */
  pageOf?: string;
  keepNext?: boolean;
  newPage?: boolean;
  /** In points, in place of its style's. */
  before?: number;
}

export type WordBlock = WordParagraph | Table | Diagram;

/** The room within a page's margins, in points. */
export interface TextArea {
  width: number;
  height: number;
}

const STYLE_OF = {
  body: "Normal",
  label: "FrontHeading",
  requirement: "Requirement",
  quote: "Passage",
  warning: "Warning",
  caption: "Caption",
} as const;

const styled = (style: ParagraphStyleId, spans: Span[], more?: Partial<WordParagraph>): WordParagraph => ({
  kind: "paragraph",
  style,
  spans,
  ...more,
});

function wordBlocks(block: OutlineBlock, index: number, all: OutlineBlock[]): WordBlock | WordBlock[] {
  const previous = all[index - 1]?.kind;
  switch (block.kind) {
    case "heading":
      return styled(`Heading${block.level}`, [{ text: block.text, anchor: block.anchor }], { newPage: block.newPage });
    case "paragraph": {
      // A table has no space after it, and a list of facts hardly any.
      const isCramped = block.style !== "label" && (previous === "table" || previous === "facts");
      const introduces = all[index + 1]?.kind === "table";
      return styled(STYLE_OF[block.style], block.spans, { before: isCramped ? 6 : undefined, keepNext: introduces });
    }
    case "facts":
      // The first stays with the text above it, and the last is never alone on a page.
      return block.facts.map(({ label, spans }, row) =>
        styled("Fact", spans, { label, keepNext: row === block.facts.length - 2 }),
      );
    default:
      return block;
  }
}

/** The outline as Word's paragraphs and tables, which are both written and measured. */
export function layOutPages(outline: Outline): WordBlock[] {
  const { title, subtitle, titlePage, blocks } = outline;
  const head = [
    styled("Title", [{ text: title }], { before: titlePage && 130 }),
    styled("Subtitle", [{ text: subtitle }]),
  ];
  const contents = [
    styled("FrontHeading", [{ text: "Contents" }], { newPage: true, before: 0 }),
    ...contentsOf(outline).map(({ level, text, anchor }) =>
      styled(level === 1 ? "TOC1" : "TOC2", [{ text }], { pageOf: anchor }),
    ),
  ];
  return [
    ...head,
    ...(titlePage ? [...titlePage.flatMap(wordBlocks), ...contents] : []),
    ...blocks.flatMap(wordBlocks),
  ];
}

/** In points: with names of seven points, or as large as leaves room on the page for a heading and a caption. */
export function diagramSize({ width, height }: Diagram, area: TextArea): TextArea {
  const scale = Math.min(0.55, area.width / width, (0.82 * area.height) / height);
  return { width: width * scale, height: height * scale };
}

/** Word would cut off a row that is kept whole and is taller than a page. */
export const isKeptWhole = (row: Span[][]): boolean =>
  row.every(
    (cell) => cell.reduce((length, { text }) => length + text.length + 40 * (text.split("\n").length - 1), 0) < 700,
  );
