import { html } from "hono/html";
import writeExcelFile, { type CellObject } from "write-excel-file/node";
import { getCellAddress } from "write-excel-file/utility";
import { timeless } from "./office-archive.js";
import { clip } from "./plain-text.js";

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

const CELL: CellObject = { wrap: true, alignVertical: "top", borderStyle: "thin", borderColor: "#C9D2DC" };

const headerCell = ({ header, fill }: Column): CellObject => ({
  ...CELL,
  value: header,
  fontWeight: "bold",
  ...(fill ? { backgroundColor: "#FFD84D" } : { backgroundColor: "#1F3A5F", textColor: "#FFFFFF" }),
});

/** A string is stored and formatted as text, so that `=1+1` stays no formula and 5.10 no number, even when edited. */
function bodyCell(value: string | number, backgroundColor?: string): CellObject {
  const content = typeof value === "number" ? { value } : { value: clip(value, CELL_LIMIT), type: String, format: "@" };
  return { ...CELL, ...content, backgroundColor };
}

const headerRowOf = ({ note }: Sheet): number => (note ? 1 : 0);

function layOut(sheet: Sheet) {
  const { name, note, columns, rows, frozenColumns } = sheet;
  const body = rows.map(({ cells, warning }) =>
    cells.map((cell, index) => bodyCell(cell, columns[index]?.fill ? "#FFFBE6" : warning ? "#FDE7CF" : undefined)),
  );
  const noteCell: CellObject = { value: note, fontWeight: "bold", height: 26, alignVertical: "center" };
  return {
    sheet: name,
    data: [...(note ? [[noteCell]] : []), columns.map(headerCell), ...body],
    columns: columns.map(({ width }) => ({ width })),
    stickyRowsCount: headerRowOf(sheet) + 1,
    stickyColumnsCount: frozenColumns,
    showGridLines: false,
  };
}

/** Filter buttons, drop-down lists and printing one page wide, in the order that the format demands. */
function settingsOf(sheet: Sheet): string {
  const [top, bottom] = [headerRowOf(sheet), headerRowOf(sheet) + Math.max(sheet.rows.length, 1)];
  const lists = sheet.columns.flatMap(({ choices }, column) => {
    const range = `${getCellAddress(top + 1, column)}:${getCellAddress(bottom, column)}`;
    return choices
      ? html`<dataValidation type="list" allowBlank="1" showErrorMessage="1" sqref="${range}"><formula1>"${choices.join()}"</formula1></dataValidation>`
      : [];
  });
  return String(html`<autoFilter ref="${getCellAddress(top, 0)}:${getCellAddress(bottom, sheet.columns.length - 1)}"/>
    ${lists.length > 0 && html`<dataValidations count="${lists.length}">${lists}</dataValidations>`}
    <pageSetup paperSize="9" orientation="landscape" fitToHeight="0"/>`);
}

const withSettings = (xml: string, sheet: Sheet): string =>
  xml
    .replace(/<worksheet[^>]*>/, '$&<sheetPr><pageSetUpPr fitToPage="1"/></sheetPr>')
    .replace("</sheetData>", (end) => end + settingsOf(sheet));

export async function writeWorkbook(sheets: Sheet[]): Promise<Uint8Array> {
  const transform = (xml: string, _: unknown, { sheetIndex }: { sheetIndex: number }): string => {
    const sheet = sheets[sheetIndex];
    return sheet ? withSettings(xml, sheet) : xml;
  };
  const settings = { files: { transform: { "xl/worksheets/sheet{id}.xml": { transform } } } };
  const options = { fontFamily: "Arial", fontSize: 10, features: [settings] };
  return timeless(await writeExcelFile(sheets.map(layOut), options).toBuffer());
}
