import fc from "fast-check";
import { HALLUCINATED, MISSING, NO, UNLABELLED, VALID, type VoteTable, YES } from "../../src/domain/votes.js";

const VOTES: Record<string, number> = { "1": YES, "0": NO, ".": MISSING };
const LABELS: Record<string, number> = { v: VALID, h: HALLUCINATED, "?": UNLABELLED };

/**
 * `models` has a letter per run. A row is its votes (1, 0 or . for missing), then optionally a label (v, h or ?) and a
 * control: `voteTable("aab", ["10. v C1"])`.
 */
export function voteTable(models: string, rows: string[]): VoteTable {
  const cells = rows.map((row) => row.split(" "));
  return {
    candidates: rows.map((_, row) => `u${row}`),
    controls: cells.map(([, , control = "C"]) => control),
    runs: [...models].map((model, run) => ({ id: `${model}${run}`, model, configuration: model })),
    votes: Int8Array.from([...cells.map(([votes]) => votes).join("")], (vote) => VOTES[vote]),
    labels: Int8Array.from(cells, ([, label = "?"]) => LABELS[label]),
  };
}

const letters = (alphabet: string, minLength: number, maxLength = minLength) =>
  fc.string({ unit: fc.constantFrom(...alphabet), minLength, maxLength });

/** Small tables, drawn from the given letters. */
export const anyVoteTable = ({ models = "abc", votes = "1100.", labels = "vh?", rows = 14 } = {}) =>
  letters(models, 1, 6).chain((runs) =>
    fc
      .array(fc.tuple(letters(votes, runs.length), letters(labels, 1), letters("XYZ", 1)), {
        minLength: 1,
        maxLength: rows,
      })
      .map((cells) =>
        voteTable(
          runs,
          cells.map((row) => row.join(" ")),
        ),
      ),
  );

const anyOrder = (length: number) => fc.shuffledSubarray([...Array(length).keys()], { minLength: length });

/** The same table with its rows and columns in another order. */
export const anyShuffleOf = (table: VoteTable) =>
  fc.tuple(anyOrder(table.candidates.length), anyOrder(table.runs.length)).map(
    ([rows, columns]): VoteTable => ({
      candidates: rows.map((row) => table.candidates[row]),
      controls: rows.map((row) => table.controls[row]),
      runs: columns.map((column) => table.runs[column]),
      votes: Int8Array.from(rows.flatMap((row) => columns.map((column) => table.votes[row * columns.length + column]))),
      labels: Int8Array.from(rows, (row) => table.labels[row]),
    }),
  );

/** Every value in nested data, by its path. */
export const leavesOf = (data: unknown, path = ""): [string, unknown][] =>
  typeof data === "object" && data !== null
    ? Object.entries(data).flatMap(([key, value]) => leavesOf(value, `${path}/${key}`))
    : [[path, data]];
