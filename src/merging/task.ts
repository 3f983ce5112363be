import type { Details, Flag, Verdict } from "../domain/candidate.js";
import type { Control } from "../domain/catalog.js";
import type { Statement } from "../domain/statement.js";

/** A decided, team-written or model-made candidate. It is never regrouped, and may have no members. */
export interface Settled {
  id: string;
  text: string;
  statements: Statement[];
}

/** A merger's work: the statements of one control, or of all of them. */
export interface MergeTask {
  /** A control's text is empty after an import without a catalogue. */
  controls: Control[];
  /** Whether the controls are only a checklist, so that a draft is judged on its merits. */
  openScope?: boolean;
  /** The statements to place. */
  statements: Statement[];
  settled: Settled[];
}

export type MergerKind = "model" | "text";

/** Statements that say the same thing, as a merger proposes them. */
export interface Group {
  text: string;
  /** The statement that it is filed with, and whose details it has unless it brings its own. */
  lead: Statement;
  /** Empty when the wording is so unlike its drafts that they cannot vote for it. */
  statements: Statement[];
  merger: MergerKind;
  details?: Details;
  /** The id of the settled candidate that these statements join. */
  joins?: string;
  /** Another group, or the id of a settled candidate, to show it beside. */
  neighbour?: Group | string;
  verdict?: Verdict;
  flags?: Flag[];
}
