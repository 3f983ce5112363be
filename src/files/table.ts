import { ReqfuseError } from "../domain/errors.js";
import { parseCsv, previewsOf } from "./csv.js";
import { type Columns, describeWanted, headerKey, locateColumns, quoted, settleColumns } from "./header.js";
import { type InputFile, readInput } from "./input-file.js";
import { isOfficeFile } from "./signature.js";
import { textOf } from "./text.js";

export interface Row {
  /** As a spreadsheet shows it, from 1. */
  number: number;
  /** Trimmed, and one for each header. */
  cells: string[];
}

export interface Table<Name extends string> {
  /** The file, with the sheet if it is one of several, for messages. */
  place: string;
  header: string[];
  /** The index of each wanted column that is there. */
  at: Partial<Record<Name, number>>;
  /** Those under the header that are not empty. */
  rows: Row[];
}

interface Grid {
  place: string;
  grid: string[][];
  /** Why it is not to be read, whatever its columns. */
  aside?: string;
}

const CHANGE_LOG = /change ?log|(change|revision|version|document) history|^(changes|history|revisions)$/i;

/** How far down the header may be, under titles and notes. */
const HEADER_ROWS = 50;

/** Reads CSV, TSV or XLSX. Of a workbook, it takes the first sheet that has the wanted columns. */
export async function readTable<Name extends string>(path: string, wanted: Columns<Name>): Promise<Table<Name>> {
  return (await tablesIn(await readInput(path), wanted)).tables[0];
}

/** A table for each visible sheet that has the wanted columns, and a line on the others. With none, the error lists the columns found and wanted. */
export async function tablesIn<Name extends string>(
  file: InputFile,
  wanted: Columns<Name>,
): Promise<{ tables: [Table<Name>, ...Table<Name>[]]; omissions: string[] }> {
  const grids = isOfficeFile(file) ? await workbookGrids(file) : [csvGrid(file, wanted)];
  const tables = grids.map((grid) => (grid.aside ? undefined : tableOf(grid, wanted)));
  const [first, ...others] = tables.filter((table) => table !== undefined);
  const omissions = grids.flatMap(({ place, grid, aside = `it has no ${describeWanted(wanted)}` }, index) =>
    tables[index] || grid.length === 0 ? [] : leftOut(place, aside),
  );
  if (first) return { tables: [first, ...others], omissions };
  const found = quoted(widestRow(grids.flatMap(({ grid, aside }) => (aside ? [] : grid.slice(0, HEADER_ROWS)))));
  const asides = grids.flatMap(({ place, aside }) => (aside ? ` ${leftOut(place, aside)}` : []));
  throw new ReqfuseError(
    `${file.name} needs a header row with ${describeWanted(wanted)}, but has ${found || "no cells"}. Rename its columns.${asides.join("")}`,
  );
}

const leftOut = (place: string, reason: string): string => `${place} is left out: ${reason}.`;

/** The cell of a wanted column. Empty if the table lacks the column. */
export const cellOf = <Name extends string>({ at }: Table<Name>, row: Row, name: Name): string =>
  row.cells[at[name] ?? -1] ?? "";

async function workbookGrids(file: InputFile): Promise<Grid[]> {
  const { sheetsOf } = await import("./xlsx.js");
  const sheets = await sheetsOf(file);
  return sheets.map(({ name, hidden, grid }) => ({
    place: sheets.length > 1 ? `${file.name}, sheet ${quoted([name])}` : file.name,
    grid,
    aside: hidden ? "it is hidden" : sheets.length > 1 && CHANGE_LOG.test(name) ? "it is a change log" : undefined,
  }));
}

/** The separator is the one under which the wanted header appears. */
function csvGrid<Name extends string>(file: InputFile, wanted: Columns<Name>): Grid {
  const text = textOf(file);
  const previews = previewsOf(text, HEADER_ROWS);
  const [best] = previews
    .map(({ separator, grid }) => ({ separator, header: findHeader(grid, wanted)?.cells }))
    .sort((a, b) => (b.header?.length ?? 0) - (a.header?.length ?? 0));
  if (!best?.header) return { place: file.name, grid: previews.flatMap(({ grid }) => likelyHeader(grid)) };
  return { place: file.name, grid: parseCsv(text, { place: file.name, separator: best.separator }) };
}

/** For the message only: the first row that a separator splits at all, or else the first. */
const likelyHeader = (grid: string[][]): string[][] => [
  widestRow(grid.filter((cells) => cells.some(Boolean)).slice(0, 1)),
  grid.find((cells) => cells.filter(Boolean).length > 1 && cells.every((cell) => cell.length < 40)) ?? [],
];

const widestRow = (grid: string[][]): string[] =>
  grid.map((cells) => cells.filter(Boolean)).reduce((a, b) => (b.length > a.length ? b : a), []);

/** The first row with the most wanted columns, since a note above the header may happen to name one. */
function findHeader<Name extends string>(grid: string[][], wanted: Columns<Name>) {
  const [best] = grid
    .slice(0, HEADER_ROWS)
    .flatMap((cells, index) => {
      const at = locateColumns(cells, wanted);
      return at ? { index, at, cells: cells.map(clean), found: Object.keys(at).length } : [];
    })
    .sort((a, b) => b.found - a.found);
  return best;
}

function tableOf<Name extends string>({ place, grid }: Grid, wanted: Columns<Name>): Table<Name> | undefined {
  const found = findHeader(grid, wanted);
  if (!found) return undefined;
  const { cells: names, at } = found;
  refuseTwinColumns(place, names, Object.values(at));
  const rows: Row[] = [];
  let width = names.findLastIndex(Boolean) + 1;
  for (let index = found.index + 1; index < grid.length; index++) {
    const cells = grid[index] ?? [];
    for (let column = 0; column < cells.length; column++) cells[column] = clean(cells[column] ?? "");
    const filled = cells.findLastIndex(Boolean) + 1;
    // A header repeats where files were joined, or at the top of each printed page.
    if (filled === 0 || names.every((name, column) => name === cells[column])) continue;
    if (filled > names.length) throw overfull(`${place}, row ${index + 1}`, filled, names.length);
    width = Math.max(width, filled);
    rows.push({ number: index + 1, cells });
  }
  for (const { cells } of rows) {
    while (cells.length < width) cells.push("");
    cells.length = width;
  }
  const header = names.slice(0, width);
  return { place, header, at: settleColumns(at, { header, rows }, wanted), rows };
}

function refuseTwinColumns(place: string, header: string[], taken: unknown[]): void {
  const keys = header.map(headerKey);
  const twin = header.find((name, column) => taken.includes(column) && keys.lastIndexOf(headerKey(name)) !== column);
  if (twin) throw new ReqfuseError(`${place} has two columns called ${quoted([twin])}. Rename or remove one.`);
}

const overfull = (place: string, cells: number, headers: number): ReqfuseError =>
  new ReqfuseError(
    `${place} has ${cells} cells under ${headers} headers. Put quotation marks around a cell that holds the separator.`,
  );

/** Also takes off the apostrophe with which an export keeps a cell from being run as a formula. */
function clean(cell: string): string {
  const text = cell.trim();
  return text[0] === "'" && /^'\s*[-=+@＝＋－＠]/.test(text) ? text.slice(1).trim() : text;
}
