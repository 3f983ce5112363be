import type { Span, Table } from "../document/blocks.js";
import { diagramSize, isKeptWhole, type TextArea, type WordBlock, type WordParagraph } from "./layout.js";
import { FIELD_END, field, fieldStart, rightTab, TAB, textRun } from "./markup.js";
import { pageNumbers } from "./page-numbers.js";
import { pictureRun } from "./picture.js";
import { type StyleId, twips } from "./styles.js";

const MARK_STYLES = { strong: "Strong", quiet: "Quiet", blank: "Blank", added: "Added", removed: "Removed" } as const;

/**
 * Only Word sees what this holds. To Word the contents are then a field, which it can build again. LibreOffice would
 * freeze the page numbers within such a field, and keeps them up to date outside one.
 */
const forWord = (runs: string): string =>
  `<mc:AlternateContent><mc:Choice Requires="w15">${runs}</mc:Choice><mc:Fallback/></mc:AlternateContent>`;

/** The markup of a document's body, a block at a time: a tree of objects would take many times the memory. */
export function bodyOf(blocks: WordBlock[], area: TextArea, idOf: (style: StyleId) => string): Buffer[] {
  const pages = pageNumbers(blocks, area);
  const entries = blocks.filter((block) => block.kind === "paragraph" && block.pageOf);
  let bookmarks = 0;

  function inline({ text, mark, link, anchor }: Span): string {
    if (link) return `<w:hyperlink w:anchor="${link}">${textRun(text, idOf("Hyperlink"))}</w:hyperlink>`;
    const run = textRun(mark === "blank" ? `[${text}]` : text, mark && idOf(MARK_STYLES[mark]));
    if (!anchor) return run;
    bookmarks++;
    return `<w:bookmarkStart w:id="${bookmarks}" w:name="${anchor}"/>${run}<w:bookmarkEnd w:id="${bookmarks}"/>`;
  }

  const styled = (style: StyleId, runs: string, properties = ""): string =>
    `<w:p><w:pPr><w:pStyle w:val="${idOf(style)}"/>${properties}</w:pPr>${runs}</w:p>`;

  function contentsEntry(entry: WordParagraph): string {
    const page = field(`PAGEREF ${entry.pageOf} \\h`, pages.get(entry.pageOf) ?? 1);
    const runs = [
      entry === entries[0] ? forWord(fieldStart('TOC \\o "1-2" \\h \\z')) : "",
      `<w:hyperlink w:anchor="${entry.pageOf}">${entry.spans.map(inline).join("")}${TAB}${page}</w:hyperlink>`,
      entry === entries.at(-1) ? forWord(FIELD_END) : "",
    ];
    return styled(entry.style, runs.join(""), rightTab(twips(area.width), "dot"));
  }

  function paragraph({ style, spans, label, keepNext, newPage, before }: WordParagraph): string {
    const properties = [
      keepNext && "<w:keepNext/>",
      newPage && "<w:pageBreakBefore/>",
      // Some templates use this style for headings that start a page.
      style === "Subtitle" && '<w:pageBreakBefore w:val="0"/>',
      // Headings carry their numbers in their text, so a template's own numbering is turned off.
      style.startsWith("Heading") && '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="0"/></w:numPr>',
      before !== undefined && `<w:spacing w:before="${twips(before)}"/>`,
    ];
    const lead = label ? textRun(label, idOf("Quiet")) + TAB : "";
    return styled(style, lead + spans.map(inline).join(""), properties.filter(Boolean).join(""));
  }

  function table({ columns, rows }: Table): string {
    const widths = columns.map(({ share }) => twips((area.width * share) / 100));
    const cell = (spans: Span[], index: number, style: StyleId): string =>
      `<w:tc><w:tcPr><w:tcW w:w="${widths[index]}" w:type="dxa"/></w:tcPr>${styled(style, spans.map(inline).join(""))}</w:tc>`;
    const row = (cells: Span[][], style: StyleId, properties: string): string =>
      `<w:tr><w:trPr>${properties}</w:trPr>${cells.map((spans, index) => cell(spans, index, style)).join("")}</w:tr>`;
    const grid = widths.map((width) => `<w:gridCol w:w="${width}"/>`);
    return [
      `<w:tbl><w:tblPr><w:tblStyle w:val="${idOf("SpecificationTable")}"/><w:tblW w:w="${twips(area.width)}" w:type="dxa"/>`,
      `<w:tblLayout w:type="fixed"/><w:tblLook w:val="0620" w:firstRow="1"/></w:tblPr><w:tblGrid>${grid.join("")}</w:tblGrid>`,
      row(
        columns.map(({ header }) => [{ text: header }]),
        "HeaderCell",
        "<w:cantSplit/><w:tblHeader/>",
      ),
      ...rows.map((cells) => row(cells, "Cell", isKeptWhole(cells) ? "<w:cantSplit/>" : "")),
      "</w:tbl>",
    ].join("");
  }

  function render(block: WordBlock): string {
    if (block.kind === "table") return table(block);
    if (block.kind === "paragraph") return block.pageOf ? contentsEntry(block) : paragraph(block);
    return styled("Normal", pictureRun(diagramSize(block, area)), '<w:keepNext/><w:jc w:val="center"/>');
  }

  // Word wants a paragraph after a last table.
  const closing = blocks.at(-1)?.kind === "table" ? styled("Cell", "") : "";
  return [...blocks.map((block) => Buffer.from(render(block))), Buffer.from(closing)];
}
