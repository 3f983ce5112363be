import { html } from "hono/html";
import writeExcelFile, { type CellObject } from "write-excel-file/node";
import { getCellAddress } from "write-excel-file/utility";
import { sumOf } from "../domain/collections.js";
import { clip } from "../text/plain-text.js";
import { stripTimestamps } from "./office-archive.js";

export interface Column {
  header: string;
  /** In characters. */
  width: number;
  /** Coloured, as one for the reader to fill in. */
  fill?: boolean;
  /** Offered in a drop-down list. */
  choices?: readonly string[];
}

export interface Row {
  cells: (string | number)[];
  /** Coloured, as one that needs attention. */
  warning?: boolean;
}

export interface Sheet {
  name: string;
  /** A line above the header. */
  note?: string;
  columns: Column[];
  rows: Row[];
  frozenColumns?: number;
}

/** Excel calls a file with a longer cell corrupt. */
const CELL_LIMIT = 32_767;

/** In characters: more than this across a page would be too small to read. */
const PAGE_WIDTH = 240;

/** The format reads `_x0041_` as the code of a character, unless its underscore is itself coded. */
const cellText = (text: string): string => clip(text, CELL_LIMIT).replace(/_(?=x[\dA-Fa-f]{4}_)/g, "_x005F_");

const CELL: CellObject = {
  wrap: true,
  align: "left",
  alignVertical: "top",
  borderStyle: "thin",
  borderColor: "#C9D2DC",
};

/** In points, up to Excel's limit. Not every viewer fits a row to its wrapped text by itself. */
function heightOf({ cells }: Row, columns: Column[]): number {
  const lineCounts = columns.map(({ width }, index) =>
    String(cells[index])
      .split("\n")
      // Chinese, Japanese and Korean characters take about two places, and three bytes.
      .reduce((count, line) => count + Math.max(1, Math.ceil((line.length + Buffer.byteLength(line)) / 2 / width)), 0),
  );
  return Math.min(Math.max(...lineCounts) * 13 + 6, 409);
}

const headerCell = ({ header, fill }: Column): CellObject => ({
  ...CELL,
  value: header,
  height: 20,
  fontWeight: "bold",
  ...(fill ? { backgroundColor: "#FFD84D" } : { backgroundColor: "#1F3A5F", textColor: "#FFFFFF" }),
});

/** A string is stored and formatted as text, so that `=1+1` stays no formula and 5.10 no number, even when edited. */
function bodyCell(value: string | number, height: number, backgroundColor?: string): CellObject {
  return typeof value === "number"
    ? { value, height, backgroundColor, ...CELL }
    : { value: cellText(value), type: String, format: "@", height, backgroundColor, ...CELL };
}

const headerRowOf = ({ note }: Sheet): number => (note ? 1 : 0);

function layOut(sheet: Sheet) {
  const { name, note, columns, rows, frozenColumns } = sheet;
  const body = rows.map((row) => {
    const [height, colour] = [heightOf(row, columns), row.warning ? "#FDE7CF" : undefined];
    return row.cells.map((cell, index) => bodyCell(cell, height, columns[index]?.fill ? "#FFFBE6" : colour));
  });
  const noteCell: CellObject = { value: cellText(note ?? ""), fontWeight: "bold", height: 26, alignVertical: "center" };
  return {
    sheet: name,
    data: [...(note ? [[noteCell]] : []), columns.map(headerCell), ...body],
    columns: columns.map(({ width }) => ({ width })),
    stickyRowsCount: headerRowOf(sheet) + 1,
    stickyColumnsCount: frozenColumns,
    showGridLines: false,
  };
}

/** Filter buttons, drop-down lists and page set-up, in the order that the format demands. */
function settingsOf(sheet: Sheet): string {
  const [top, bottom] = [headerRowOf(sheet), headerRowOf(sheet) + Math.max(sheet.rows.length, 1)];
  const lists = sheet.columns.flatMap(({ choices }, column) => {
    const range = `${getCellAddress(top + 1, column)}:${getCellAddress(bottom, column)}`;
    return choices
      ? html`<dataValidation type="list" allowBlank="1" showErrorMessage="1" sqref="${range}"><formula1>"${choices.join()}"</formula1></dataValidation>`
      : [];
  });
  const pages = Math.ceil(sumOf(sheet.columns, ({ width }) => width) / PAGE_WIDTH);
  return String(html`<autoFilter ref="${getCellAddress(top, 0)}:${getCellAddress(bottom, sheet.columns.length - 1)}"/>
    ${lists.length > 0 && html`<dataValidations count="${lists.length}">${lists}</dataValidations>`}
    <pageMargins left="0.4" right="0.4" top="0.5" bottom="0.5" header="0.3" footer="0.3"/>
    <pageSetup paperSize="9" orientation="landscape" fitToWidth="${pages}" fitToHeight="0"/>`);
}

const withSettings = (xml: string, sheet: Sheet): string =>
  xml
    .replace(/<worksheet[^>]*>/, '$&<sheetPr><pageSetUpPr fitToPage="1"/></sheetPr>')
    .replace("</sheetData>", (end) => end + settingsOf(sheet));

/** Repeats each sheet's header on every printed page. */
function withPrintTitles(xml: string, sheets: Sheet[]): string {
  const names = sheets.map((sheet, index) => {
    const row = `$${headerRowOf(sheet) + 1}`;
    return html`<definedName name="_xlnm.Print_Titles" localSheetId="${index}">'${sheet.name}'!${row}:${row}</definedName>`;
  });
  return xml.replace("<definedNames/>", () => String(html`<definedNames>${names}</definedNames>`));
}

export async function writeWorkbook(sheets: Sheet[]): Promise<Uint8Array> {
  const transform = {
    "xl/workbook.xml": { transform: (xml: string) => withPrintTitles(xml, sheets) },
    "xl/worksheets/sheet{id}.xml": {
      transform(xml: string, _: unknown, { sheetIndex }: { sheetIndex: number }): string {
        const sheet = sheets[sheetIndex];
        return sheet ? withSettings(xml, sheet) : xml;
      },
    },
  };
  const options = { fontFamily: "Arial", fontSize: 10, features: [{ files: { transform } }] };
  return stripTimestamps(await writeExcelFile(sheets.map(layOut), options).toBuffer());
}
