import { ReqfuseError } from "../../domain/errors.js";
import type { Fields } from "../decision-fields.js";
import {
  because,
  candidatesIn,
  type DecisionKind,
  type OnCandidate,
  recordOf,
  requirementSeen,
  toCandidate,
} from "../decision-kind.js";
import { labelOf } from "../ids.js";

const fields = ({ z, candidate, openReason }: Fields) => ({
  ...candidate,
  /** The shared platform that meets it. Null, or no text, makes it the system's own again. */
  from: z
    .string()
    .trim()
    .max(200, "must not exceed 200 characters")
    .regex(/^\P{Cc}*$/u, "must be one line")
    .transform((name) => name || null)
    .nullable(),
  reason: openReason,
});

export const inherit: DecisionKind<typeof fields, OnCandidate> = {
  fields,
  check(state, request) {
    const candidate = requirementSeen(state, request);
    if (request.from === null && candidate.inheritedFrom === undefined)
      throw new ReqfuseError(`${candidate.requirement} is not inherited.`, { candidate: candidate.id });
    return recordOf(state, candidate);
  },
  subjects: candidatesIn,
  apply: toCandidate((candidate, { from }) => {
    candidate.inheritedFrom = from ?? undefined;
  }),
  describe: (decision) =>
    `Marked ${labelOf(decision)} as ${decision.from ? `inherited from ${decision.from}` : "not inherited"}${because(decision)}`,
};
