import { NO_CONTROL } from "../domain/candidate.js";
import type { Run } from "../domain/statement.js";
import { HALLUCINATED, MISSING, NO, UNLABELLED, VALID, type VoteTable, YES } from "../domain/votes.js";
import { type Candidate, isUnread } from "../review/candidate.js";
import { followsChange, isCurrent, membersOf, type State } from "../review/state.js";
import { scopeOf } from "../review/wording.js";

/** An agent must not sway the weights, so what only it proposed has neither votes nor a label. */
const isAgents = ({ suggested, statements }: Candidate): boolean => suggested === true && statements.length === 0;

/** What a decision teaches. A duplicate, a deferral, an accepted risk, a retirement or "already covered" teaches nothing. */
function labelOf(candidate: Candidate): number {
  const { status, decided } = candidate;
  if (isAgents(candidate)) return UNLABELLED;
  if (status === "accepted") return VALID;
  if (status !== "rejected") return UNLABELLED;
  return decided?.alreadyCovered || decided?.retired ? UNLABELLED : HALLUCINATED;
}

/**
 * The columns of the runs behind each list of members. Looking every statement up again would take half of a
 * re-ranking. A decision replaces such a list, and never changes one.
 */
const DRAFTERS = new WeakMap<State, WeakMap<string[], number[]>>();

/** A model that never answered would only be credited for its missing votes. */
function votingRuns({ runs, answers }: State): Run[] {
  const answering = new Set<string>();
  for (const given of answers.values())
    for (const { run, outcome } of given) if (outcome !== "failed") answering.add(run);
  const models = new Set(runs.filter(({ id }) => answering.has(id)).map(({ model }) => model));
  return runs.filter(({ model }) => models.has(model));
}

/**
 * The votes on these candidates, from the latest edition of each control. A run that did not draft a candidate votes no
 * if it answered any of its controls. A run for gaps was asked only for what the others lack, and so never votes no.
 */
export function voteTableOf(state: State, candidates: Candidate[]): VoteTable {
  const runs = votingRuns(state);
  const columns = new Map(runs.map(({ id }, column) => [id, column]));
  const answered = new Map<string, number[]>();
  for (const [control, answers] of state.answers) {
    const answering = answers.flatMap(({ run, outcome }) => (outcome === "failed" ? [] : (columns.get(run) ?? [])));
    answered.set(
      control,
      answering.filter((column) => runs[column]?.viewpoint !== "gaps"),
    );
  }

  const votes = new Int8Array(candidates.length * runs.length).fill(MISSING);
  const known = DRAFTERS.get(state) ?? new WeakMap<string[], number[]>();
  DRAFTERS.set(state, known);
  candidates.forEach((candidate, row) => {
    if (isAgents(candidate)) return;
    const start = row * runs.length;
    let drafters = known.get(candidate.statements);
    if (!drafters) {
      const current = membersOf(state, candidate).filter((member) => isCurrent(state, member));
      drafters = current.map(({ run }) => columns.get(run)).filter((column) => column !== undefined);
      known.set(candidate.statements, drafters);
    }
    const { controls } = scopeOf(state, candidate);
    // The earlier runs never saw what a change added, and runs are told not to repeat what is reused.
    const asked =
      candidate.source || followsChange(state, candidate) ? [] : controls.length > 0 ? controls : [NO_CONTROL];
    for (const control of asked) for (const column of answered.get(control) ?? []) votes[start + column] = NO;
    for (const column of drafters) votes[start + column] = YES;
  });
  return {
    candidates: candidates.map(({ id }) => id),
    controls: candidates.map(({ control }) => control),
    runs,
    votes,
    labels: Int8Array.from(candidates, labelOf),
    allRead: !candidates.some(isUnread),
  };
}

/** How many runs drafted the candidate in a row, of those that answered any of its controls. */
export function supportAt({ votes, runs }: VoteTable, row: number): { yes: number; cast: number } {
  let [yes, cast] = [0, 0];
  for (let at = row * runs.length; at < (row + 1) * runs.length; at++) {
    if (votes[at] === YES) yes++;
    if (votes[at] !== MISSING) cast++;
  }
  return { yes, cast };
}
