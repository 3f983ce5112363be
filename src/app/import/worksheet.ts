import { unique } from "../../domain/collections.js";
import type { DecisionRequest } from "../../domain/decision.js";
import { digest } from "../../domain/digest.js";
import { ReqfuseError } from "../../domain/errors.js";
import { candidateNamed, type State, wordingOf } from "../../review/state.js";
import type { Store } from "../../store/store.js";
import type { FilledRow } from "../../worksheet/read.js";
import { recordDecisions } from "../project/decisions.js";
import { loadState } from "../project/load-state.js";

/** Ignores what a spreadsheet does to spacing and to control characters. */
export const wordingKey = ({ candidate, text }: { candidate: string; text: string }): string =>
  digest(candidate, text.replace(/[\s\p{C}]+/gu, ""));

/**
 * Makes the decisions in a filled-in worksheet, and returns a line for each row that it had to leave.
 * A row never overwrites what was decided or reworded after the worksheet was exported, and is applied only once.
 */
export function applyWorksheet(
  store: Store,
  { path, rows, by }: { path: string; rows: FilledRow[]; by?: string },
): string[] {
  const stranger = rows.find(({ project }) => project !== store.fact("identity")?.id);
  if (stranger)
    throw new ReqfuseError(`${path}, row ${stranger.row} is from another project. Import it there, with --project.`);

  const handedOut = new Set(store.fact("handedOut"));
  // Colleagues who give their names may send the same sheet again, and overrule their own earlier rows.
  const names = unique(rows.flatMap((row) => row.by ?? by ?? [])).sort();
  const client = `worksheet ${names.length > 0 ? digest(names, rows[0]?.revision) : digest(rows)}`;
  const state = loadState(store);
  const problems: string[] = [];
  // Duplicates go last, so that their originals are decided by then.
  for (const { row: line, ...row } of rows.toSorted((a, b) => Number(!!a.duplicateOf) - Number(!!b.duplicateOf))) {
    const batch = `worksheet ${digest(row)}`;
    if (state.review.batches.has(batch)) continue;
    try {
      recordDecisions(store, state, requestsOf(state, row, handedOut), {
        by: row.by ?? by,
        seen: row.revision,
        client,
        batch,
      });
    } catch (error) {
      if (!(error instanceof ReqfuseError) || error.code === "failed") throw error;
      problems.push(`${path}, row ${line} was left out. ${error.message}`);
      if (state.review.batches.has(batch)) Object.assign(state, loadState(store));
    }
  }
  return problems;
}

function requestsOf(state: State, row: Omit<FilledRow, "row">, handedOut: Set<string>): DecisionRequest[] {
  const { candidate, decision, reason, priority, owner, note } = row;
  if (row.duplicateOf && decision !== "duplicate")
    throw new ReqfuseError(`It is marked both ${decision} and a duplicate. Keep one.`);
  const current = candidateNamed(state, candidate);
  const wordings = [wordingOf(state, current), current.text].map((now) => wordingKey({ candidate, text: now }));
  const text =
    row.text && !handedOut.has(wordingKey(row)) && !wordings.includes(wordingKey(row)) ? row.text : undefined;
  const requests: DecisionRequest[] = [];
  if (text && decision !== "accept") requests.push({ kind: "edit", candidate, text });
  if (decision === "accept") requests.push({ kind: "accept", candidate, text, reason });
  else if (decision === "duplicate") requests.push({ kind: "duplicate-of", candidate, other: row.duplicateOf ?? "" });
  else if (decision) requests.push({ kind: decision, candidate, reason });
  // A row that still has the wording that it left with was decided on that very wording.
  const seen = row.text && !text ? new Set([wordingKey(row)]) : handedOut;
  const unchanged = wordings.some((key) => seen.has(key));
  if (requests.length > 0 && !unchanged) {
    throw new ReqfuseError(
      `The wording of ${candidate} has changed since the worksheet was exported, or it was exported from another copy of the project.`,
      {
        code: "conflict",
      },
    );
  }
  if ((priority && priority !== current.priority) || (owner && owner !== current.owner)) {
    requests.push({ kind: "set", candidate, priority, owner });
  }
  // A reason with no decision to go with is kept as a note.
  for (const remark of [note, !decision && reason])
    if (remark && !current.notes.some(({ text }) => text === remark))
      requests.push({ kind: "note", candidate, text: remark });
  return requests;
}
