import { ReqfuseError } from "../domain/errors.js";
import { LIMITS } from "../domain/limits.js";
import type { Run } from "../domain/statement.js";
import { MISSING, NO, type VoteTable } from "../domain/votes.js";
import { headerKey, quoted } from "../files/header.js";
import { cellOf, type Row, readTable, type Table } from "../files/table.js";
import { badCell, evidenceIn, labelIn, nameIn, voteIn, voteSpelt } from "./cells.js";
import { describeRuns, RUN_COLUMNS, type RunsFile, readRunsFile, runIn } from "./runs.js";

const COLUMNS = {
  candidate: ["candidate id", "id", "item", "task"],
  control: ["control id"],
  label: ["truth", "ground truth", "gold", "valid", "is valid"],
  evidence: [],
  vote: [],
  ...RUN_COLUMNS,
};

type Sheet = Table<keyof typeof COLUMNS>;

/** Columns that people keep beside the votes. */
const REMARKS =
  /^(text|wording|title|description|requirement|notes?|remarks?|comments?|reason|status|score|support|total|sum)$/;

/** Everything but the votes, from each candidate's own row. */
function candidatesIn(sheet: Sheet, rows: Row[]): Omit<VoteTable, "runs" | "votes"> {
  return {
    candidates: rows.map((row) => nameIn(sheet, row, "candidate")),
    labels: new Int8Array(rows.map((row) => labelIn(sheet, row))),
    ...("control" in sheet.at && { controls: rows.map((row) => cellOf(sheet, row, "control")) }),
    ...("evidence" in sheet.at && { evidence: new Float64Array(rows.map((row) => evidenceIn(sheet, row))) }),
  };
}

function refuseTwins(names: string[], complain: (first: number, second: number) => string): void {
  if (new Set(names).size === names.length) return;
  const seen = new Map<string, number>();
  for (const [second, name] of names.entries()) {
    const first = seen.get(name);
    if (first !== undefined) throw new ReqfuseError(complain(first, second));
    seen.set(name, second);
  }
}

function runColumns({ header, at, rows }: Sheet, runsFile: RunsFile | undefined): number[] {
  const taken = Object.values(at);
  const holdsVotes = (column: number): boolean =>
    rows.some(({ cells }) => (voteSpelt(cells[column] ?? "") ?? MISSING) !== MISSING);
  return [...header.keys()].filter((column) => {
    const name = header[column] ?? "";
    if (taken.includes(column)) return false;
    if (runsFile?.find(name)) return true;
    // A nameless first column is a data frame's row numbers.
    if (name === "") return column > 0 && holdsVotes(column);
    return !REMARKS.test(headerKey(name)) && (!runsFile || holdsVotes(column));
  });
}

/** No run ever says no, yet one has gaps in a control that it answered: the look of a sheet of ticks. */
function blanksMayMeanNo({ votes, controls, runs }: VoteTable): boolean {
  if (votes.includes(NO)) return false;
  const firstRows = new Map<string | undefined, number>();
  return votes.some((vote, cell) => {
    const row = Math.floor(cell / runs.length);
    const first = firstRows.get(controls?.[row]) ?? row;
    firstRows.set(controls?.[row], first);
    return vote !== votes[cell - (row - first) * runs.length];
  });
}

/** A row for each candidate, and a column for each run. */
function wideTable(sheet: Sheet, runsFile: RunsFile | undefined): VoteTable {
  const { place, rows } = sheet;
  const columns = runColumns(sheet, runsFile);
  const ids = columns.map((column) => sheet.header[column] ?? "");
  if (ids.length === 0) {
    throw new ReqfuseError(
      `${place} has no votes, only ${quoted(sheet.header)}. Add a column of 1 and 0 for each run.`,
    );
  }
  if (ids.includes("")) throw new ReqfuseError(`${place} has a column of votes with no header. Name its run.`);
  refuseTwins(ids, (first) => `${place} has two columns called ${quoted(ids.slice(first, first + 1))}. Rename one.`);
  const head = candidatesIn(sheet, rows);
  refuseTwins(head.candidates, (first, second) => {
    const [where, name] = [`rows ${rows[first]?.number} and ${rows[second]?.number}`, head.candidates[first] ?? ""];
    return `${place}, ${where}: both are the candidate ${quoted([name])}. Remove or rename one.`;
  });
  const votes = new Int8Array(rows.length * columns.length);
  let cell = 0;
  for (const row of rows) for (const column of columns) votes[cell++] = voteIn(sheet, row, column);
  const table = { ...head, runs: ids.map((id) => ({ id, model: id, configuration: id })), votes };
  if (!blanksMayMeanNo(table)) return table;
  throw new ReqfuseError(
    `${place} has empty cells but no 0s. An empty cell means a missing vote, not "no". Write 0 where a run did not draft a candidate.`,
  );
}

/** Numbers the distinct names in a column. What a name's other rows say of it must agree with its first, or be empty. */
function distinctIn(sheet: Sheet, name: "candidate" | "run", details: (keyof typeof COLUMNS)[]) {
  const columns = details.flatMap((detail) => sheet.at[detail] ?? []);
  const known = new Map<string, { place: number; row: Row }>();
  const places = sheet.rows.map((row) => {
    const key = nameIn(sheet, row, name);
    const first = known.get(key) ?? { place: known.size, row };
    if (first.row === row) known.set(key, first);
    for (const column of columns) {
      const cell = row.cells[column] ?? "";
      first.row.cells[column] ||= cell;
      if (cell === "" || cell.toLowerCase() === first.row.cells[column].toLowerCase()) continue;
      throw badCell(sheet, row, column, `This contradicts an earlier row for the same ${name}. Make them agree.`);
    }
    return first.place;
  });
  return { places, rows: Array.from(known.values(), ({ row }) => row) };
}

/** A row for each vote. A pair with no row is missing, unless the table lists nothing but yes votes: then it is no. */
function longTable(sheet: Sheet, voteColumn: number): VoteTable {
  const UNLISTED = -2;
  const candidates = distinctIn(sheet, "candidate", ["control", "label", "evidence"]);
  const voters = distinctIn(sheet, "run", ["model", "configuration"]);
  const runs: Run[] = voters.rows.map((row) => runIn(sheet, row));
  if (candidates.rows.length * runs.length > LIMITS.fileBytes) {
    const size = `${candidates.rows.length} candidates by ${runs.length} runs`;
    throw new ReqfuseError(`${sheet.place} has ${size}, over the limit of ${LIMITS.fileBytes} votes. Split it.`, {
      code: "limit",
    });
  }
  const votes = new Int8Array(candidates.rows.length * runs.length).fill(UNLISTED);
  for (const [at, row] of sheet.rows.entries()) {
    const cell = (candidates.places[at] ?? 0) * runs.length + (voters.places[at] ?? 0);
    const vote = voteIn(sheet, row, voteColumn);
    if (votes[cell] !== UNLISTED && votes[cell] !== vote) {
      throw badCell(
        sheet,
        row,
        voteColumn,
        "An earlier row gives this run another vote on this candidate. Remove one.",
      );
    }
    votes[cell] = vote;
  }
  const unlisted = votes.includes(NO) ? MISSING : NO;
  const filled = votes.map((vote) => (vote === UNLISTED ? unlisted : vote));
  return { ...candidatesIn(sheet, candidates.rows), runs, votes: filled };
}

/** Reads a wide or a long vote table from CSV, TSV or XLSX. Without a runs file, a run is a model of its own. */
export async function readVoteTable(path: string, { runsFile }: { runsFile?: string } = {}): Promise<VoteTable> {
  const sheet = await readTable(path, { columns: COLUMNS, required: ["candidate"] });
  const listed = runsFile === undefined ? undefined : await readRunsFile(runsFile);
  const { place, at } = sheet;
  if (sheet.rows.length === 0) throw new ReqfuseError(`${place} has no candidates. Add a row for each.`);
  if (at.run !== undefined && at.vote === undefined) {
    throw new ReqfuseError(
      `${place} has a "run" column, so it needs a "vote" column too. It has ${quoted(sheet.header)}.`,
    );
  }
  const table = at.run === undefined || at.vote === undefined ? wideTable(sheet, listed) : longTable(sheet, at.vote);
  return listed ? { ...table, runs: describeRuns(table.runs, listed) } : table;
}
