import { ReqfuseError } from "../domain/errors.js";
import { shapeOf } from "../text/plain-text.js";

import { type Columns, headerKey, locateColumns, namesOf, type Positions, quoted } from "./header.js";
import { columnIndex, HEADER_ROWS, type Sheet, type TableLayout } from "./sheet.js";

export interface Header<Name extends string> {
  /** Its row, or the lower of its two, from 0. It is -1 above a table that has no header. */
  index: number;
  names: string[];
  at: Positions<Name>;
  /** The fields whose columns the user chose. */
  chosen: Name[];
}

/** How far to the right a list's own columns are looked for. */
const LIST_COLUMNS = 200;

/** The first row with the most wanted columns, since a note above the header may happen to name one. */
export function findHeader<Name extends string>(
  { grid, hiddenColumns = [] }: Pick<Sheet, "grid" | "hiddenColumns">,
  wanted: Columns<Name>,
  { columns = {} }: TableLayout,
): Header<Name> | undefined {
  const choices = choicesOf(columns, wanted);
  const rows = grid.slice(0, HEADER_ROWS).map((cells) => cells.map((cell) => cell.trim()));
  const candidates = rows.flatMap((cells, index) => [
    { index, names: cells },
    ...(index > 0 && cells.some(Boolean) ? [{ index, names: stacked(rows[index - 1] ?? [], cells) }] : []),
  ]);
  const isHidden = (column: number): boolean =>
    hiddenColumns.some(([first, last]) => first <= column && column <= last);
  // A list's ids may be found by their look, under any header.
  const needed = wanted.required.filter((name) => name !== wanted.list?.id);
  let best: (Header<Name> & { score: number }) | undefined;
  for (const { index, names } of candidates) {
    const given = chosenPositions(names, choices);
    if (!given) continue;
    const first = names.slice(0, wanted.list && LIST_COLUMNS);
    const shown = first.map((name, column) => (wanted.list && isHidden(column) ? "" : name));
    const at = locateColumns(first, wanted, locateColumns(shown, wanted, given.at));
    if (!needed.every((name) => at[name] !== undefined)) continue;
    const score = given.byName + scoreOf(first, at, wanted);
    if (score > (best?.score ?? -1)) best = { index, names, at, score, chosen: choices.map(([name]) => name) };
  }
  return best && isFirstRecord(best, rows, wanted)
    ? { ...best, index: best.index - 1, names: best.names.map(() => "") }
    : best;
}

/** Two header rows as one. Where the lower repeats a name, the one above tells them apart. */
function stacked(upper: string[], lower: string[]): string[] {
  const repeated = new Set(lower.toSorted().filter((name, index, sorted) => name === sorted[index + 1]));
  let group = "";
  return Array.from({ length: Math.max(upper.length, lower.length) }, (_, column) => {
    const name = lower[column];
    group = upper[column] || group;
    return name && repeated.has(name) ? `${group} ${name}`.trim() : name || upper[column] || "";
  });
}

/** A column under its very name counts for more than one under a longer name, and one whose name is repeated for less. */
function scoreOf<Name extends string>(names: string[], at: Positions<Name>, wanted: Columns<Name>): number {
  const keys = names.map(headerKey);
  const found = Object.entries(at) as [Name, number | undefined][];
  return found.reduce((score, [name, column = -1]) => {
    const key = keys[column];
    if (key === undefined) return score;
    const isTwin = keys.indexOf(key) !== keys.lastIndexOf(key);
    return score + (isTwin ? 1 : 2) + (namesOf(wanted, name).includes(key) ? 1 : 0);
  }, 0);
}

function choicesOf<Name extends string>(columns: Record<string, string>, wanted: Columns<Name>): [Name, string][] {
  const fields = Object.keys(wanted.columns) as Name[];
  return Object.entries(columns).map(([field, column]) => {
    const name = fields.find((known) => headerKey(known) === headerKey(field));
    if (name) return [name, column.trim()];
    throw new ReqfuseError(
      `A column is chosen for ${quoted([field])}, which is not a known field. The fields are ${fields.join(", ")}.`,
      {
        setting: "columns",
      },
    );
  });
}

/** Undefined unless the row has a header in each chosen column. A header beats a letter, since "ID" could be either. */
function chosenPositions<Name extends string>(names: string[], choices: [Name, string][]) {
  const keys = choices.length > 0 ? names.map(headerKey) : [];
  const at: Positions<Name> = {};
  let byName = 0;
  for (const [name, column] of choices) {
    const named = column ? keys.indexOf(headerKey(column) || column) : -1;
    const lettered = /^[A-Z]{1,2}$/i.test(column) && names[columnIndex(column)] ? columnIndex(column) : -1;
    if (column && named < 0 && lettered < 0) return undefined;
    at[name] = column ? (named >= 0 ? named : lettered) : undefined;
    if (named >= 0) byName += 3;
  }
  return { at, byName };
}

/** Columns that are chosen by letter may have no header: the row's id is then like the next row's. */
function isFirstRecord<Name extends string>(
  { index, at, chosen }: Header<Name>,
  rows: string[][],
  { list }: Columns<Name>,
): boolean {
  if (!list || !chosen.includes(list.text)) return false;
  const cell = (row: number, name: Name): string => rows[row]?.[at[name] ?? -1] ?? "";
  const id = cell(index, list.id);
  return list.isText(cell(index, list.text)) || (/\d/.test(id) && shapeOf(id) === shapeOf(cell(index + 1, list.id)));
}

/** Where no column is recognised: the first of the rows with the most short cells. */
export function likelyHeaderRow({ grid }: Sheet): number {
  const counts = grid
    .slice(0, HEADER_ROWS)
    .map((cells) => cells.filter((cell) => cell.length < 60 && /\p{L}|#/u.test(cell)).length);
  const most = Math.max(...counts);
  return counts.findIndex((count) => count > 0.7 * most);
}
