import { escapeMarkup } from "../../files/markup.js";

export const OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006";

const NAMESPACES = `xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="${OFFICE}/relationships" \
xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" xmlns:w15="http://schemas.microsoft.com/office/word/2012/wordml"`;

export const xmlFile = (root: string): string => `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n${root}`;

export const partOpening = (root: string): string => xmlFile(`<w:${root} ${NAMESPACES}>`);

export const wordPart = (root: string, content: string): string => `${partOpening(root)}${content}</w:${root}>`;

/** `>` too, since XML forbids `]]>` in text. */
export const xmlText = (text: string): string => escapeMarkup(text).replaceAll(">", "&gt;");

export function textRun(text: string, style?: string): string {
  const lines = text.split("\n").map((line) => `<w:t xml:space="preserve">${xmlText(line)}</w:t>`);
  return `<w:r>${style ? `<w:rPr><w:rStyle w:val="${style}"/></w:rPr>` : ""}${lines.join("<w:br/>")}</w:r>`;
}

export const TAB = "<w:r><w:tab/></w:r>";

export const rightTab = (position: number, leader: "dot" | "none"): string =>
  `<w:tabs><w:tab w:val="right" w:leader="${leader}" w:pos="${position}"/></w:tabs>`;

const fieldMark = (type: string): string => `<w:r><w:fldChar w:fldCharType="${type}"/></w:r>`;

export const fieldStart = (code: string): string =>
  `${fieldMark("begin")}<w:r><w:instrText xml:space="preserve"> ${code} </w:instrText></w:r>${fieldMark("separate")}`;

export const FIELD_END = fieldMark("end");

/** `shown` stands until a word processor works the field out. */
export const field = (code: string, shown: number): string => fieldStart(code) + textRun(String(shown)) + FIELD_END;
