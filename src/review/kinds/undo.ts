// The log's entries for an undo and a redo. They have no effect of their own: Review replays the log without what is undone.

import type { Fields } from "../decision-fields.js";
import type { DecisionKind } from "../decision-kind.js";

/** With none of these, the request names the last batch: of the client that sends it, if it has one, or else of all. */
const fields = ({ z, id }: Fields) => ({
  /** One decision, by its number. */
  decision: z.int().positive().optional(),
  /** All that were made together. */
  batch: id.optional(),
  /** The last decision on a candidate, requirement, control or parameter. */
  subject: id.optional(),
  /** This person's last. */
  by: id.optional(),
});

export interface ReversalFindings {
  decision: number;
  /** That decision's description. */
  target: string;
}

type Reversal = Pick<DecisionKind<typeof fields, ReversalFindings>, "fields" | "describe">;

export const undo: Reversal = { fields, describe: ({ decision, target }) => `Undid decision ${decision} (${target})` };
export const redo: Reversal = { fields, describe: ({ decision, target }) => `Redid decision ${decision} (${target})` };
