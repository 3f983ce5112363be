import type { ControlAccount, Specification } from "../../domain/specification.js";
import { plural } from "../../domain/wording.js";
import { accountForControls, countExcerpted, rulingOn } from "../../review/coverage.js";
import { changesUnder } from "../../review/grounds.js";
import type { State } from "../../review/state.js";
import { countCandidates } from "../../specification/requirements.js";
import type { Spending } from "../../store/replies.js";
import type { Store } from "../../store/store.js";
import { type Calls, callsOf } from "./calls.js";

type Counts = Specification["review"];

export interface ProjectStatus extends Counts, Calls {
  statements: number;
  runs: number;
  /** Over every reply that the project ever received. */
  spending: Spending;
  controls: ControlAccount[];
  stale: { requirement: string; candidate: string; changes: string[] }[];
  /** Where the work departed from its usual course. */
  notes: string[];
}

export function statusOf(store: Store, state: State): ProjectStatus {
  const passes = store.passes.all();
  const { calls, failures } = callsOf(store, state, passes);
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
  const earlier = [...editions.values()].filter(
    ({ description }) => description && description !== versions.current?.version,
  ).length;
  const excerpted = countExcerpted(state);
  return [
    earlier > 0 &&
      `The votes on ${plural(earlier, "control")} were cast on an earlier version of the description. "reqfuse run --dry-run" says which need a redraft.`,
    excerpted > 0 &&
      `For ${plural(excerpted, "answer")} the description did not fit the model, which saw an outline and the passages nearest to the control.`,
  ].filter((note) => note !== false);
}
