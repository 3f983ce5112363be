import { ReqfuseError } from "../domain/errors.js";
import { clip } from "../text/plain-text.js";
import { findHeader, likelyHeaderRow } from "./find-header.js";
import { type Columns, headerKey } from "./header.js";
import type { InputFile } from "./input-file.js";
import { columnLetters, type TableLayout } from "./sheet.js";
import { sheetsIn } from "./sheets.js";
import { findTables, type Table } from "./table.js";

const ROWS = 5;
const MOST_COLUMNS = 60;

/** The top of one sheet, for choosing its columns. */
export interface TablePreview {
  sheets: string[];
  sheet: string;
  /** `name` is what chooses the column: its header, or its letter if that is missing or repeated. */
  columns: { letter: string; header: string; name: string }[];
  rows: string[][];
  /** The name of the column that each field is read from, as things stand. */
  fields: Record<string, string>;
}

/** Shows the chosen sheet, or else the longest that has the wanted columns, or else the longest. */
export async function previewTable(
  file: InputFile,
  wanted: Columns<string>,
  layout: TableLayout,
): Promise<TablePreview> {
  const sheets = await sheetsIn(file, (grid) => findHeader({ grid }, wanted, layout)?.names.length ?? 0);
  const tables = await findTables(file, wanted, layout).then(({ tables }) => tables, noneIfRefused);
  const [table] = tables.toSorted((a, b) => b.rows.length - a.rows.length);
  const [longest] = sheets.toSorted((a, b) => Number(a.hidden) - Number(b.hidden) || b.grid.length - a.grid.length);
  const sheet = sheets.find(({ name }) => name === (table?.sheet ?? layout.sheet?.[0])) ?? longest;
  const [header = [], ...below] = table
    ? [table.header, ...table.rows.slice(0, ROWS).map(({ cells }) => cells)]
    : (sheet?.grid.slice(likelyHeaderRow(sheet)) ?? []);
  const rows = below.filter((cells) => cells.some(Boolean)).slice(0, ROWS);
  const keys = header.map(headerKey);
  const width = Math.min(MOST_COLUMNS, Math.max(header.length, ...rows.map((cells) => cells.length)));
  const columns = Array.from({ length: width }, (_, index) => {
    const [letter, key, text] = [columnLetters(index), keys[index], header[index]?.trim() ?? ""];
    return { letter, header: clip(text, 60), name: key && keys.indexOf(key) === keys.lastIndexOf(key) ? text : letter };
  });
  return {
    sheets: sheets.map(({ name }) => name),
    sheet: sheet?.name ?? "",
    columns,
    rows: rows.map((cells) => columns.map((_, index) => clip(cells[index] ?? "", 120))),
    fields: Object.fromEntries(
      Object.entries(table?.at ?? {}).map(([field, index]) => [field, columns[index ?? -1]?.name ?? ""]),
    ),
  };
}

/** A table that is refused is the one that most needs showing. */
function noneIfRefused(error: unknown): Table<string>[] {
  if (error instanceof ReqfuseError) return [];
  throw error;
}
