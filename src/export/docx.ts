import type * as Docx from "docx";
import { html } from "hono/html";
import type { Specification } from "../domain/specification.js";
import { stripTimestamps } from "../files/office-archive.js";
import { clip, oneLine } from "../text/plain-text.js";
import type { Facts, Heading, OutlineBlock, Span, Table } from "./blocks.js";
import { word } from "./docx-library.js";
import { DOCX_STYLES, PAGE, RULE, shade } from "./docx-style.js";
import { outlineOf } from "./outline.js";
import { documentName } from "./summary.js";

const PARAGRAPH_STYLES = { body: undefined, requirement: "Requirement", quote: "Quote", warning: "Warning" };

function inline({ text, mark, link }: Span): Docx.ParagraphChild[] {
  const look = {
    style: link ? "Hyperlink" : mark === "blank" ? "Blank" : undefined,
    bold: mark === "strong" || undefined,
  };
  const lines = (mark === "blank" ? `[${text}]` : text).split("\n");
  const runs = lines.map((line, index) => new word.TextRun({ text: line, break: index > 0 ? 1 : 0, ...look }));
  return link ? [new word.InternalHyperlink({ anchor: link, children: runs })] : runs;
}

const paragraph = (spans: Span[], style?: string): Docx.Paragraph =>
  new word.Paragraph({ style, children: spans.flatMap(inline) });

/** The library's own `Bookmark` gives every bookmark the same number, and Word wants them distinct. */
function heading({ level, text, anchor }: Heading, number: number): Docx.Paragraph {
  const run = new word.TextRun(text);
  const children = anchor ? [new word.BookmarkStart(anchor, number), run, new word.BookmarkEnd(number)] : [run];
  return new word.Paragraph({ heading: `Heading${level}`, children });
}

const factList = ({ facts }: Facts): Docx.Paragraph[] =>
  facts.map(({ label, spans }, index) => {
    const lead = new word.TextRun({ style: "Label", children: [label, new word.Tab()] });
    return new word.Paragraph({
      style: "Fact",
      keepNext: index < facts.length - 1,
      children: [lead, ...spans.flatMap(inline)],
    });
  });

function table({ columns, rows }: Table): Docx.Table {
  const cell = (spans: Span[], fill?: string): Docx.TableCell =>
    new word.TableCell({ children: [paragraph(spans, "Cell")], shading: fill ? shade(fill) : undefined });
  const headers = columns.map(({ header }) => cell([{ text: header, mark: "strong" }], "E8EEF5"));
  const width = PAGE.width - 2 * PAGE.margin;
  return new word.Table({
    layout: "fixed",
    width: { size: width, type: "dxa" },
    columnWidths: columns.map(({ share }) => Math.round((width * share) / 100)),
    margins: { left: 90, right: 90 },
    borders: { ...word.TableBorders.NONE, bottom: RULE, insideHorizontal: RULE },
    rows: [
      new word.TableRow({ tableHeader: true, children: headers }),
      ...rows.map((row) => new word.TableRow({ children: row.map((spans) => cell(spans)) })),
    ],
  });
}

function render(block: OutlineBlock, index: number): Docx.FileChild[] {
  switch (block.kind) {
    case "heading":
      return [heading(block, index)];
    case "paragraph":
      return [paragraph(block.spans, PARAGRAPH_STYLES[block.style])];
    case "facts":
      return factList(block);
    case "table":
      return [table(block)];
  }
}

function footer(name: string): Docx.Footer {
  const text = [`${clip(oneLine(name), 100)}  ·  `, word.PageNumber.CURRENT, " of ", word.PageNumber.TOTAL_PAGES];
  const children = text.map((part) => new word.TextRun({ children: [part] }));
  return new word.Footer({ children: [new word.Paragraph({ style: "Footer", children })] });
}

/** The library would date the document by the clock. */
const coreProperties = (name: string, time: string): string =>
  String(html`<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<cp:coreProperties xmlns:cp="http://schemas.openxmlformats.org/package/2006/metadata/core-properties"
  xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:dcterms="http://purl.org/dc/terms/"
  xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
<dc:title>${name}</dc:title>
<dcterms:modified xsi:type="dcterms:W3CDTF">${time}</dcterms:modified>
</cp:coreProperties>`);

export async function writeDocx(specification: Specification): Promise<Uint8Array> {
  const { title, subtitle, contents, blocks } = outlineOf(specification);
  const name = documentName(specification);
  const { margin, ...size } = PAGE;
  const section = {
    properties: { page: { size, margin: { top: margin, right: margin, bottom: margin, left: margin } } },
    footers: { default: footer(name) },
    children: [
      paragraph([{ text: title }], "Title"),
      paragraph([{ text: subtitle }], "Subtitle"),
      paragraph(contents, "Contents"),
      ...blocks.flatMap(render),
    ],
  };
  const archive = await word.Packer.toBuffer(new word.Document({ styles: DOCX_STYLES, sections: [section] }));
  return stripTimestamps(archive, { "docProps/core.xml": coreProperties(name, specification.updatedAt) });
}
