import { passName, SCREENING } from "../../domain/records.js";
import type { Store } from "../../store/store.js";
import { callsIn, controlsOf, isPending, type Step } from "./steps.js";

interface Failure {
  control: string;
  /** The run's id, or the screening, merge or critique. */
  call: string;
  reason: string;
}

export interface Calls {
  calls: { done: number; failed: number; pending: number };
  failures: Failure[];
}

/** The calls that were ever answered, and those of the steps due that have failed or are yet to be made. */
export function callsOf(store: Store, steps: Step[]): Calls {
  // An answer that was read again from a stored reply took no call.
  const done = Math.min(store.fact("answered") ?? 0, store.replies.spending().replies);
  const failures = store.fact("plan") ? steps.flatMap(failureOf) : failedImportPasses(store);
  return { calls: { done, failed: failures.length, pending: callsIn(steps.filter(isPending)) }, failures };
}

export const countAnswered = (store: Store, calls: number): void =>
  store.setFact("answered", (store.fact("answered") ?? 0) + calls);

function failureOf(step: Step): Failure[] {
  const { failure: reason } = step;
  if (reason === undefined) return [];
  return [{ control: controlsOf(step)[0]?.id ?? "", call: nameOf(step), reason }];
}

function nameOf(step: Step): string {
  if ("run" in step) return step.run;
  if (step.kind === "screen") return SCREENING;
  if (step.kind === "map") return "mapping";
  if (step.kind === "adapt") return "rewording of reused requirements";
  if (step.kind === "model") return "system model";
  return "control" in step ? passName(step.kind, step.model) : "the change to the description";
}

const failedImportPasses = (store: Store): Failure[] =>
  store.passes
    .all()
    .flatMap(({ control, name, failure }) => (failure === undefined ? [] : { control, call: name, reason: failure }));
