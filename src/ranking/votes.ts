import { HALLUCINATED, MISSING, NO, UNLABELLED, VALID, type VoteTable, YES } from "../domain/votes.js";
import type { Candidate } from "../review/candidate.js";
import { isCurrent, membersOf, type State } from "../review/state.js";

/** A rejection that gives such a reason finds nothing wrong with the requirement itself. */
const REDUNDANT =
  /\b(already\W+(covered|met|have|accepted)|covered (already|elsewhere)|duplicat\w+|redundant|same as)\b|^(covered|repeat)\b/i;

/** What a decision teaches. A duplicate, a deferral or "already covered" teaches nothing. */
function labelOf({ status, decided }: Candidate): number {
  if (status === "accepted") return VALID;
  if (status !== "rejected") return UNLABELLED;
  return !decided?.hallucination && REDUNDANT.test(decided?.reason ?? "") ? UNLABELLED : HALLUCINATED;
}

/**
 * The columns of the runs behind each list of members. Looking every statement up again would take half of a
 * re-ranking. A decision replaces such a list, and never changes one.
 */
const DRAFTERS = new WeakMap<State, WeakMap<string[], number[]>>();

/** The votes on these candidates, from the latest edition of each control. */
export function voteTableOf(state: State, candidates: Candidate[]): VoteTable {
  const { runs } = state;
  const columns = new Map(runs.map(({ id }, column) => [id, column]));
  const silences = new Map<string, Int8Array>();
  for (const control of state.controls.keys()) {
    const row = new Int8Array(runs.length).fill(MISSING);
    for (const { run, outcome } of state.answers.get(control) ?? []) {
      if (outcome !== "failed") row[columns.get(run) ?? -1] = NO;
    }
    silences.set(control, row);
  }

  const votes = new Int8Array(candidates.length * runs.length);
  const known = DRAFTERS.get(state) ?? new WeakMap<string[], number[]>();
  DRAFTERS.set(state, known);
  candidates.forEach((candidate, row) => {
    const start = row * runs.length;
    let drafters = known.get(candidate.statements);
    if (!drafters) {
      const current = membersOf(state, candidate).filter((member) => isCurrent(state, member));
      drafters = current.map(({ run }) => columns.get(run)).filter((column) => column !== undefined);
      known.set(candidate.statements, drafters);
    }
    votes.set(silences.get(candidate.control) ?? [], start);
    for (const column of drafters) votes[start + column] = YES;
  });
  return {
    candidates: candidates.map(({ id }) => id),
    controls: candidates.map(({ control }) => control),
    runs,
    votes,
    labels: Int8Array.from(candidates, labelOf),
  };
}

/** How many runs drafted the candidate in a row, of those that answered its control. */
export function supportAt({ votes, runs }: VoteTable, row: number): { yes: number; cast: number } {
  let [yes, cast] = [0, 0];
  for (let at = row * runs.length; at < (row + 1) * runs.length; at++) {
    if (votes[at] === YES) yes++;
    if (votes[at] !== MISSING) cast++;
  }
  return { yes, cast };
}
