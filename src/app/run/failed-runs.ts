import { unique } from "../../domain/collections.js";
import type { State } from "../../review/state.js";
import type { Store } from "../../store/store.js";
import { stepsOutstanding } from "./steps.js";

/** The runs that failed on at least one control, and that the next run would try again. */
export function failedRuns(store: Store, state: State): string[] {
  // Working out the steps is slow, and most projects have no failure.
  if (![...state.answers.values()].some((given) => given.some(({ outcome }) => outcome === "failed"))) return [];
  const failed = stepsOutstanding(store, state).flatMap((step) =>
    "run" in step && step.failure !== undefined ? step.run : [],
  );
  // The draft for a change is reported as a matter of its own.
  return unique(failed).filter((id) => !store.runs.get(id)?.afterChange);
}
