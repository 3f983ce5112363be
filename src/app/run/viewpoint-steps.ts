import { NO_CONTROL } from "../../domain/candidate.js";
import type { Control } from "../../domain/catalog.js";
import type { Plan, ProjectControl } from "../../domain/records.js";
import type { Run, Viewpoint } from "../../domain/statement.js";
import { controlBatches, limitFor, type Scope, typicalStatements } from "../../drafting/viewpoints/workload.js";
import type { State } from "../../review/state.js";
import type { Store } from "../../store/store.js";
import type { Target } from "./save-drafts.js";
import type { Step } from "./steps.js";

export interface ViewpointStep {
  kind: "viewpoint";
  run: string;
  viewpoint: Viewpoint;
  /** The controls that it asks about, and last the place for what fits none of them. */
  targets: (Target & { control: Control })[];
  scope: Scope;
  limit?: number;
  /** How many a large model usually writes. */
  statements: number;
}

/** Stands for `NO_CONTROL` where a control is needed, since what fits none has editions and answers like any other. */
export const UNFILED: Control = { id: NO_CONTROL, text: "" };

export function needsSystemModel(store: Store, { versions }: State): boolean {
  const made = store.fact("systemModel")?.description;
  return !made || versions.since(made) !== undefined;
}

/** The reading of a change and, at most, a draft and a merge of what is new. */
const CALLS_PER_CHANGE = 3;

/** What brings the system model up to date: reading a change, or two calls on each part of the description. */
export function modellingSteps(
  store: Store,
  state: State,
  { plan, model, isNeeded }: { plan: Plan; model: string; isNeeded: boolean },
): Step[] {
  const { failure } = store.fact("systemModel") ?? {};
  // A plan reads the one change that it was made for. A later edit is work for the next run, and none left of this one.
  if (plan.assess && state.unassessed && !state.versions.since(plan.description))
    return [{ kind: "assess", model, calls: CALLS_PER_CHANGE, failure }];
  const calls = 2 * (plan.capacities?.[model]?.parts ?? 1);
  return isNeeded && needsSystemModel(store, state) ? [{ kind: "model", model, calls, failure }] : [];
}

interface Work {
  plan: Plan;
  /** Every control that is to be drafted, with its edition. */
  targets: (Target & { control: ProjectControl })[];
  unfiled: Target;
}

/** A run's steps: one for the controls that it has not answered or, control by control, one for each batch of them. */
export function viewpointSteps(
  store: Store,
  run: Run & { viewpoint: Viewpoint },
  work: Work,
): (Step & ViewpointStep)[] {
  const { id, model, viewpoint, controls: only } = run;
  const { plan, unfiled } = work;
  const answerTo = ({ control, edition }: Target) =>
    store.answers.of(control.id).find((answer) => answer.run === id && answer.edition === edition);
  const due = work.targets.filter(
    (target) => (only?.includes(target.control.id) ?? true) && (answerTo(target)?.outcome ?? "failed") === "failed",
  );
  if (due.length === 0) return [];

  const open = plan.openScope ?? false;
  const scope = due.length < work.targets.length ? "only" : open ? "open" : "chosen";
  const { parts = 1, perPage = Infinity } = plan.capacities?.[model] ?? {};
  return (viewpoint === "controls" ? controlBatches(due, work.targets.length) : [due]).map((batch) => {
    const size = { controls: batch.length, of: work.targets.length, open, focus: run.focus };
    const statements = typicalStatements(viewpoint, size);
    const asked = viewpoint === "controls" ? 1 : parts;
    return {
      kind: "viewpoint",
      run: id,
      viewpoint,
      targets: [...batch, unfiled],
      scope,
      limit: limitFor(viewpoint, size),
      statements: Math.round(statements * Math.sqrt(asked)),
      model,
      calls: asked * Math.max(1, Math.ceil(statements / Math.sqrt(asked) / perPage)),
      failure: batch.map(answerTo).find(Boolean)?.reason,
    };
  });
}
