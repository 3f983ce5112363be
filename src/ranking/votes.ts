import { NO_CONTROL } from "../domain/candidate.js";
import { memoize, unique } from "../domain/collections.js";
import type { Run } from "../domain/statement.js";
import { HALLUCINATED, MISSING, NO, UNLABELLED, VALID, YES } from "../domain/votes.js";
import type { VoteCounts } from "../fusion/count.js";
import type { Candidate } from "../review/candidate.js";
import { answeringRuns, followsChange, isCurrent, membersOf, type State } from "../review/state.js";
import { scopeOf } from "../review/wording.js";

/** The votes on one candidate. A run is given by its column, which is its index among the voting runs. */
export interface Ballot {
  /** The runs that drafted it. */
  yes: number[];
  /** The runs that answered any of its controls, and so vote no unless they drafted it. Many ballots share one set. */
  asked: ReadonlySet<number>;
}

/** A project's voting runs, and how they voted. */
export interface Poll {
  runs: Run[];
  ballotOf(candidate: Candidate): Ballot;
}

/** An agent must not sway the weights, so what only it proposed has neither votes nor a label. */
const isAgents = ({ suggested, statements }: Candidate): boolean => suggested === true && statements.length === 0;

/** What a decision teaches. A duplicate, a deferral, an accepted risk, a retirement or "already covered" teaches nothing. */
export function labelOf(candidate: Candidate): number {
  const { status, decided } = candidate;
  if (isAgents(candidate)) return UNLABELLED;
  if (status === "accepted") return VALID;
  if (status !== "rejected") return UNLABELLED;
  return decided?.alreadyCovered || decided?.retired ? UNLABELLED : HALLUCINATED;
}

/** A model that never answered would only be credited for its missing votes. */
function votingRuns(state: State): Run[] {
  const models = new Set(answeringRuns(state).map(({ model }) => model));
  return state.runs.filter(({ model }) => models.has(model));
}

/** A run for gaps was asked only for what the others lack, and so never votes no. */
function askedUnder(state: State, runs: Run[], columns: Map<string, number>): (controls: string[]) => Set<number> {
  const answering = (control: string): number[] =>
    (state.answers.get(control) ?? [])
      .flatMap(({ run, outcome }) => (outcome === "failed" ? [] : (columns.get(run) ?? [])))
      .filter((column) => runs[column]?.viewpoint !== "gaps");
  const askedOf = memoize((controls: string) => new Set((JSON.parse(controls) as string[]).flatMap(answering)));
  return (controls) => askedOf(JSON.stringify(controls));
}

function newPoll(state: State): Poll {
  const runs = votingRuns(state);
  const columns = new Map(runs.map(({ id }, column) => [id, column]));
  const askedOf = askedUnder(state, runs, columns);
  function ballotOf(candidate: Candidate): Ballot {
    const current = membersOf(state, candidate).filter((member) => isCurrent(state, member));
    const yes = unique(current.map(({ run }) => columns.get(run)).filter((column) => column !== undefined));
    // The earlier runs never saw what a change added, and runs are told not to repeat what is reused.
    if (isAgents(candidate) || candidate.source || followsChange(state, candidate)) return { yes, asked: askedOf([]) };
    const { controls } = scopeOf(state, candidate);
    return { yes, asked: askedOf(controls.length > 0 ? controls : [NO_CONTROL]) };
  }
  return { runs, ballotOf };
}

const POLLS = new WeakMap<State, Poll>();

/** The votes come from the latest edition of each control. No decision changes who votes, so a state has one poll. */
export const pollOf = (state: State): Poll => POLLS.get(state) ?? (POLLS.set(state, newPoll(state)).get(state) as Poll);

/** A candidate's row of the vote table. */
export function rowOf({ yes, asked }: Ballot, runs: Run[]): Int8Array {
  const row = new Int8Array(runs.length).fill(MISSING);
  for (const column of asked) row[column] = NO;
  for (const column of yes) row[column] = YES;
  return row;
}

/** How many runs drafted the candidate, of those that voted on it. */
export const supportOf = ({ yes, asked }: Ballot): { yes: number; cast: number } => ({
  yes: yes.length,
  cast: asked.size + yes.filter((column) => !asked.has(column)).length,
});

/** The result counts the votes of some runs on a ballot. */
export function counterOf(columns: number[]): (ballot: Ballot) => { yes: number; missing: number } {
  const counted = new Set(columns);
  const unasked = memoize((asked: Ballot["asked"]) => columns.filter((column) => !asked.has(column)).length);
  return ({ yes: drafters, asked }) => {
    let [yes, missing] = [0, unasked(asked)];
    for (const column of drafters) {
      if (!counted.has(column)) continue;
      yes++;
      if (missing > 0 && !asked.has(column)) missing--;
    }
    return { yes, missing };
  };
}

export function countBallots(ballots: Ballot[], columns: number[]): VoteCounts {
  const counts = ballots.map(counterOf(columns));
  return { yes: counts.map(({ yes }) => yes), missing: counts.map(({ missing }) => missing) };
}
