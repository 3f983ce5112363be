import type { Model } from "../../domain/question.js";
import type { Briefing } from "../../drafting/briefing.js";
import type { Store } from "../../store/store.js";
import type { ProgressTracker } from "./progress.js";

/** What every step of a run or an import works with. */
export interface StepContext {
  store: Store;
  /** The open model of that name. */
  model(name: string): Model;
  briefing: Briefing;
  progress: ProgressTracker;
  /** Aborts every call in flight. */
  halt(): Promise<void>;
}
