import type { Spending } from "../../domain/records.js";
import type { ControlAccount, Specification } from "../../domain/specification.js";
import { plural } from "../../domain/wording.js";
import { accountForControls, countExcerpted, rulingOn } from "../../review/coverage.js";
import { changesUnder } from "../../review/grounds.js";
import type { State } from "../../review/state.js";
import { countCandidates } from "../../specification/requirements.js";
import type { Store } from "../../store/store.js";
import { type Calls, callsOf } from "../run/calls.js";
import { stepsDue } from "../run/steps.js";

type Counts = Specification["review"];

export interface ProjectStatus extends Counts, Calls {
  statements: number;
  runs: number;
  spending: Spending;
  controls: ControlAccount[];
  stale: { requirement: string; candidate: string; changes: string[] }[];
  /** Where the work departed from its usual course. */
  notes: string[];
}

export function statusOf(store: Store, state: State): ProjectStatus {
  const passes = store.passes.all();
  const { calls, failures } = callsOf(store, stepsDue(store, state));
  const merging = passes.flatMap(({ control, notes }) => notes.map((note) => `${control}: ${note}`));
  const stale = [...state.review.candidates.values()].flatMap((candidate) => {
    const changes = changesUnder(state, candidate).map(({ summary }) => summary);
    return changes.length > 0 ? [{ requirement: candidate.requirement ?? "", candidate: candidate.id, changes }] : [];
  });
  return {
    calls,
    statements: state.statements.size,
    ...countCandidates(state),
    runs: state.runs.length,
    spending: store.replies.spending(),
    failures,
    controls: accountForControls(state),
    stale,
    notes: [...merging, ...lapsedRulings(state), ...versionNotes(state)],
  };
}

function lapsedRulings(state: State): string[] {
  const lapsed = [...state.review.rulings.keys()].filter((control) => !rulingOn(state, control));
  return lapsed.map(
    (control) => `${control}: It was ruled not applicable before it, or the description, changed. Decide on it again.`,
  );
}

function versionNotes(state: State): string[] {
  const { editions, versions } = state;
  const earlier = [...editions.values()].filter(({ description }) => versions.since(description)).length;
  const excerpted = countExcerpted(state);
  return [
    earlier > 0 &&
      `The votes on ${plural(earlier, "control")} were cast on an earlier version of the description. A run redrafts them or, if an earlier release kept them, a run that is told to redraft.`,
    excerpted > 0 &&
      `For ${plural(excerpted, "answer")} the description did not fit the model, which saw an outline and the passages nearest to the control.`,
  ].filter((note) => note !== false);
}
