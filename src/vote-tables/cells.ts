import { ReqfuseError } from "../domain/errors.js";
import { HALLUCINATED, MISSING, NO, UNLABELLED, VALID, YES } from "../domain/votes.js";
import { quoted } from "../files/header.js";
import type { Row, Table } from "../files/table.js";

const TRUE = ["1", "1.0", "1,0", "1.00", "1,00", "true", "yes", "y"];
const FALSE = ["0", "0.0", "0,0", "0.00", "0,00", "false", "no", "n"];
const ABSENT = ["", "na", "n/a", "#n/a", "nan", "null"];

const spellings = (...meanings: [number, string[]][]): Map<string, number> =>
  new Map(meanings.flatMap(([meaning, words]) => words.map((word) => [word, meaning])));

const VOTES = spellings([YES, [...TRUE, "x"]], [NO, FALSE], [MISSING, [...ABSENT, "missing"]]);
const LABELS = spellings(
  [VALID, [...TRUE, "valid", "accepted"]],
  [HALLUCINATED, [...FALSE, "hallucinated", "invalid", "rejected"]],
  [UNLABELLED, [...ABSENT, "unlabelled", "unlabeled", "open", "deferred", "duplicate"]],
);

export function badCell(table: Table<string>, row: Row, column: number, fix: string): ReqfuseError {
  const [name, cell] = [table.header[column] ?? "", row.cells[column] ?? ""];
  return new ReqfuseError(
    `${table.place}, row ${row.number}: the column ${quoted([name])} has ${quoted([cell])}. ${fix}`,
  );
}

export const voteSpelt = (cell: string): number | undefined => VOTES.get(cell) ?? VOTES.get(cell.toLowerCase());

export function voteIn(table: Table<string>, row: Row, column: number): number {
  const cell = row.cells[column] ?? "";
  // Nearly every cell of a large table is one of these two, and a comparison is much cheaper than a look-up.
  const vote = cell === "0" ? NO : cell === "1" ? YES : voteSpelt(cell);
  if (vote !== undefined) return vote;
  throw badCell(table, row, column, "Write a vote as 1, 0 or nothing, or remove the column if it is not a run.");
}

export function labelIn(table: Table<string>, row: Row): number {
  const column = table.at.label ?? -1;
  const label = LABELS.get(row.cells[column]?.toLowerCase() ?? "");
  if (label !== undefined) return label;
  throw badCell(table, row, column, 'Write a label as "valid", "hallucinated" or nothing.');
}

export function evidenceIn(table: Table<string>, row: Row): number {
  const column = table.at.evidence ?? -1;
  const evidence = Number(row.cells[column]?.replace(",", ".") ?? 0);
  if (Number.isFinite(evidence)) return evidence;
  throw badCell(table, row, column, "Write evidence as a number, in log-odds.");
}

export function nameIn(table: Table<string>, row: Row, name: "candidate" | "run"): string {
  const column = table.at[name] ?? -1;
  const cell = row.cells[column];
  if (cell) return cell;
  throw badCell(table, row, column, `Name the ${name}, or remove the row.`);
}
