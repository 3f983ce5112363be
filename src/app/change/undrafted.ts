import type { State } from "../../review/state.js";
import type { Store } from "../../store/store.js";
import { runsThatAnswered } from "../run/model-runs.js";
import { stepsOutstanding } from "../run/steps.js";

/** Whether a model found that a change needs requirements of its own, and the run for them failed or was stopped. */
export function hasUndraftedChange(store: Store, state: State): boolean {
  const planned = store.fact("plan")?.runs.filter((id) => store.runs.get(id)?.afterChange) ?? [];
  if (planned.length === 0) return false;
  const answered = runsThatAnswered(store);
  const left = planned.filter((id) => !answered.has(id));
  return left.length > 0 && stepsOutstanding(store, state).some((step) => "run" in step && left.includes(step.run));
}
