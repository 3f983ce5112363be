import { DomUtils, parseDocument } from "htmlparser2";
import mammoth from "mammoth";
import markdownIt from "markdown-it";
import Papa from "papaparse";
import readXlsxFile from "read-excel-file/node";
import type { Specification } from "../../src/domain/specification.js";
import { type ExportFormat, renderExport } from "../../src/export/formats.js";
import { sourceOf } from "./specification.js";

// Exports are read back here by other people's parsers, never by the code that wrote them.

export const exportedBytes = async (format: ExportFormat, specification: Specification): Promise<Buffer> =>
  Buffer.from(await renderExport(format, sourceOf(specification)));

export const exportedText = async (format: ExportFormat, specification: Specification): Promise<string> =>
  String(await exportedBytes(format, specification));

export const csvRows = (text: string): string[][] =>
  Papa.parse<string[]>(text, { delimiter: ",", skipEmptyLines: true }).data;

/** Each sheet's rows, by the sheet's name. */
export async function sheetsIn(bytes: Buffer) {
  const sheets = await readXlsxFile(bytes, { trim: false });
  return Object.fromEntries(sheets.map(({ sheet, data }) => [sheet, data]));
}

const AS_HTML = {
  html: async (bytes: Buffer) => String(bytes),
  md: async (bytes: Buffer) => markdownIt({ html: true }).render(String(bytes)),
  docx: async (buffer: Buffer) => (await mammoth.convertToHtml({ buffer })).value,
};

export const DOCUMENT_FORMATS = Object.keys(AS_HTML) as (keyof typeof AS_HTML)[];

/** A document as its reader meets it. */
export async function exportedPage(format: keyof typeof AS_HTML, specification: Specification) {
  const markup = await AS_HTML[format](await exportedBytes(format, specification));
  const page = parseDocument(markup);
  return { text: DomUtils.textContent(page), elements: DomUtils.findAll(() => true, page) };
}
