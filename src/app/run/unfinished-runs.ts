import { unique } from "../../domain/collections.js";
import type { Store } from "../../store/store.js";
import type { Step } from "./steps.js";

/** The runs that have drafting left among these steps. The draft for a change is reported as a matter of its own. */
export const unfinishedRuns = (store: Store, steps: Step[]): string[] =>
  unique(steps.flatMap((step) => ("run" in step ? step.run : []))).filter((id) => !store.runs.get(id)?.afterChange);
