import { ReqfuseError } from "../domain/errors.js";
import { findHeader, likelyHeaderRow } from "./find-header.js";
import { type Columns, describeWanted, hasRequired, headerKey, type Positions, quoted } from "./header.js";
import { type InputFile, readInput } from "./input-file.js";
import { chooseListColumns } from "./list-columns.js";
import type { Sheet, TableLayout } from "./sheet.js";
import { reasonToSkip, refuseUnknownSheet } from "./sheet-choice.js";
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

/** The cell of a wanted column. Empty if the table lacks the column. */
export const cellOf = <Name extends string>({ at }: Table<Name>, row: Row, name: Name): string =>
  row.cells[at[name] ?? -1] ?? "";

function tableOf<Name extends string>(
  sheet: Sheet,
  wanted: Columns<Name>,
  layout: TableLayout,
): Table<Name> | undefined {
  const header = findHeader(sheet, wanted, layout);
  if (!header) return undefined;
  const rows = rowsUnder(header, sheet);
  const at = chooseListColumns(header, rows, wanted);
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
