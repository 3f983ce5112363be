import { HALLUCINATED, NO, VALID, type VoteTable, YES } from "../domain/votes.js";
import { csvText } from "../files/csv-text.js";
import { printable } from "../text/plain-text.js";

const VOTES: Record<number, string> = { [YES]: "1", [NO]: "0" };
const LABELS: Record<number, string> = { [VALID]: "valid", [HALLUCINATED]: "hallucinated" };

/** One row per candidate and one column per run. A missing vote or label is an empty cell. */
export function writeVotes({ votes, labels, ...names }: VoteTable): string {
  const { candidates, controls, runs } = printable({ ...names, evidence: undefined });
  const labelCells = Array.from(labels, (label) => LABELS[label] ?? "");
  const rows = candidates.map((candidate, row) => [
    candidate,
    controls?.[row] ?? "",
    labelCells[row] ?? "",
    ...Array.from(votes.subarray(row * runs.length, (row + 1) * runs.length), (vote) => VOTES[vote] ?? ""),
  ]);
  return csvText([["candidate", "control", "label", ...runs.map(({ id }) => id)], ...rows]);
}

export function writeRuns({ runs }: VoteTable): string {
  const rows = printable(runs).map(({ id, configuration, model }) => [id, configuration, model]);
  return csvText([["run", "configuration", "model"], ...rows]);
}
