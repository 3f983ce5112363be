import { ReqfuseError } from "../domain/errors.js";
import { formatList } from "../domain/wording.js";
import { findHeader } from "./find-header.js";
import { type Columns, describeWanted, hasRequired, headerKey, type Positions, quoted } from "./header.js";
import { type InputFile, readInput } from "./input-file.js";
import { settleListColumns } from "./list-columns.js";
import { HEADER_ROWS, type Sheet, type TableLayout } from "./sheet.js";
import { sheetsIn } from "./sheets.js";
import { joinMergedRows, type Row, rowsUnder } from "./table-rows.js";

export type { Row };

export interface Table<Name extends string> {
  sheet: string;
  /** The file, with the sheet if it is one of several, for messages. */
  place: string;
  header: string[];
  at: Positions<Name>;
  /** Those under the header that are not empty. */
  rows: Row[];
}

const CHANGE_LOG = /change ?log|(change|revision|version|document) history|^(changes|history|revisions)$/i;

/** Reads CSV, TSV or XLSX. Of a workbook, it takes the first sheet that has the wanted columns. */
export async function readTable<Name extends string>(path: string, wanted: Columns<Name>): Promise<Table<Name>> {
  return (await tablesIn(await readInput(path), wanted)).tables[0];
}

/** As `findTables`. With none, the error lists the columns found and wanted. */
export async function tablesIn<Name extends string>(
  file: InputFile,
  wanted: Columns<Name>,
  layout: TableLayout = {},
): Promise<{ tables: [Table<Name>, ...Table<Name>[]]; omissions: string[] }> {
  const { tables, omissions, sheets } = await findTables(file, wanted, layout);
  const [first, ...others] = tables;
  if (first) return { tables: [first, ...others], omissions };
  const readable = sheets.filter((sheet) => !reasonToSkip(sheet, sheets, layout));
  const [longest] = readable.toSorted((a, b) => b.grid.length - a.grid.length);
  const found = longest?.grid[likelyHeaderRow(longest)]?.map((name) => name.trim()).filter(Boolean) ?? [];
  const chosen = Object.values(layout.columns ?? {}).filter(Boolean);
  const needed = [chosen.length > 0 && `the chosen columns ${quoted(chosen)}`, describeWanted(wanted)].filter(Boolean);
  const skipped = omissions.filter((line) => !readable.some(({ place }) => line.startsWith(place)));
  throw new ReqfuseError(
    [
      `${longest?.place ?? file.name} needs a header row with ${needed.join(", and ")}, but has ${quoted(found) || "no cells"}.`,
      ...skipped,
    ].join(" "),
    wanted.list &&
      (longest
        ? { setting: "columns", choices: found }
        : { setting: "sheet", choices: sheets.map(({ name }) => name) }),
  );
}

/** A table for each visible or chosen sheet that has the wanted columns, and a line on each of the others. */
export async function findTables<Name extends string>(
  file: InputFile,
  wanted: Columns<Name>,
  layout: TableLayout = {},
) {
  const sheets = await sheetsIn(file, (grid) => findHeader({ grid }, wanted, layout)?.names.length ?? 0);
  refuseUnknownSheet(file, sheets, layout);
  const tables: Table<Name>[] = [];
  const omissions: string[] = [];
  for (const sheet of sheets.filter(({ grid }) => grid.length > 0)) {
    const reason = reasonToSkip(sheet, sheets, layout);
    const table = reason ? undefined : tableOf(sheet, wanted, layout);
    if (table && sheet.uncalculated)
      omissions.push(
        `${sheet.place} has formulas with no result, which read as empty. Open and save it to calculate them.`,
      );
    if (table) tables.push(table);
    else
      omissions.push(
        sheetLeftOut(
          sheet.place,
          reason ?? `it has no ${wanted.required.map((name) => `"${name}"`).join(" and ")} column`,
        ),
      );
  }
  return { tables, omissions, sheets };
}

export const sheetLeftOut = (place: string, reason: string): string => `${place} is left out: ${reason}.`;

/** A line on some rows, if there are any. */
export const noteOnRows = (place: string, remark: string, rows: { number: number }[]): string[] =>
  rows.length > 0
    ? [
        `${place}: ${remark}: ${rows.length > 1 ? "rows" : "row"} ${formatList(rows.map(({ number }) => String(number)))}.`,
      ]
    : [];

/** The cell of a wanted column. Empty if the table lacks the column. */
export const cellOf = <Name extends string>({ at }: Table<Name>, row: Row, name: Name): string =>
  row.cells[at[name] ?? -1] ?? "";

/** The rows that a reader of the sheet sees a text in, or might expect one in, and a line on what is hidden or struck out. */
export function shownRows<Name extends string>(table: Table<Name>, text: Name): { rows: Row[]; omissions: string[] } {
  const hidden = table.rows.filter((row) => row.hidden);
  const struck = table.rows.filter((row) => row.struck && !row.hidden);
  return {
    rows: table.rows.filter((row) => !row.hidden && !(row.struck && !cellOf(table, row, text))),
    omissions: [
      ...noteOnRows(table.place, "left out what is hidden", hidden),
      ...noteOnRows(table.place, "left out what is struck out", struck),
    ],
  };
}

/** Where no column is recognised: the first of the rows with the most short cells. */
export function likelyHeaderRow({ grid }: Sheet): number {
  const counts = grid
    .slice(0, HEADER_ROWS)
    .map((cells) => cells.filter((cell) => cell.length < 60 && /\p{L}|#/u.test(cell)).length);
  const most = Math.max(...counts);
  return counts.findIndex((count) => count > 0.7 * most);
}

const isNamed = ({ name }: Sheet, chosen: string): boolean => name.trim().toLowerCase() === chosen.trim().toLowerCase();

function reasonToSkip(sheet: Sheet, all: Sheet[], { sheet: chosen = [] }: TableLayout): string | undefined {
  if (chosen.length > 0) return chosen.some((name) => isNamed(sheet, name)) ? undefined : "it is not chosen";
  if (sheet.hidden) return "it is hidden";
  return all.length > 1 && CHANGE_LOG.test(sheet.name) ? "it is a change log" : undefined;
}

function refuseUnknownSheet(file: InputFile, sheets: Sheet[], { sheet: chosen = [] }: TableLayout): void {
  const unknown = chosen.filter((name) => !sheets.some((sheet) => isNamed(sheet, name)));
  if (unknown.length === 0) return;
  const choices = sheets.map(({ name }) => name);
  throw new ReqfuseError(`${file.name} has no sheet ${quoted(unknown)}, but has ${quoted(choices)}.`, {
    setting: "sheet",
    choices,
  });
}

function tableOf<Name extends string>(
  sheet: Sheet,
  wanted: Columns<Name>,
  layout: TableLayout,
): Table<Name> | undefined {
  const header = findHeader(sheet, wanted, layout);
  if (!header) return undefined;
  const rows = rowsUnder(header, sheet);
  const at = settleListColumns(header, rows, wanted);
  if (!hasRequired(at, wanted)) return undefined;
  const names = Array.from(rows[0]?.cells ?? header.names, (_, column) => header.names[column] ?? "");
  const vital = (Object.keys(at) as Name[]).filter(
    (name) => !header.chosen.includes(name) && (!wanted.list || wanted.required.includes(name)),
  );
  refuseTwinColumns(
    sheet.place,
    names,
    vital.map((name) => at[name]),
    Boolean(wanted.list),
  );
  const key = wanted.list && at[wanted.list.id];
  return {
    sheet: sheet.name,
    place: sheet.place,
    header: names,
    at,
    rows: key === undefined ? rows : joinMergedRows(rows, key),
  };
}

function refuseTwinColumns(place: string, header: string[], taken: unknown[], canChoose: boolean): void {
  const keys = header.map(headerKey);
  const twin = header.find((name, column) => taken.includes(column) && keys.lastIndexOf(headerKey(name)) !== column);
  if (!twin) return;
  throw new ReqfuseError(
    `${place} has two columns called ${quoted([twin])}. Rename or remove one.`,
    canChoose ? { setting: "columns" } : {},
  );
}
