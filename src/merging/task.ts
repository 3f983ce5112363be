import type { Control } from "../domain/catalog.js";
import type { Statement } from "../domain/statement.js";

/** A decided, team-written or model-made candidate. It is never regrouped, and may have no members. */
export interface Settled {
  id: string;
  text: string;
  statements: Statement[];
  /** Whether the analyst is done with it, so that what joins it may never be read. */
  closed?: boolean;
}

/** One control's work for a merger. */
export interface MergeTask {
  /** Its text is empty after an import without a catalogue. */
  control: Control;
  /** The statements to place. */
  statements: Statement[];
  settled: Settled[];
}
