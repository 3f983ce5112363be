// The decisions that add to a candidate, and change neither its wording nor its status.

import { IMPLEMENTATIONS, PRIORITIES } from "../../domain/candidate.js";
import { ReqfuseError } from "../../domain/errors.js";
import { wordingDoubts } from "../../text/wording-doubts.js";
import type { Fields } from "../decision-fields.js";
import {
  because,
  candidateSeen,
  candidatesIn,
  type DecisionKind,
  type OnCandidate,
  type RequestOf,
  recordOf,
  toCandidate,
} from "../decision-kind.js";
import { labelOf } from "../ids.js";

const setFields = ({ z, candidate, clearable, openReason }: Fields) => ({
  ...candidate,
  priority: z.enum(PRIORITIES).nullable().optional(),
  owner: clearable,
  implementation: z.enum(IMPLEMENTATIONS).nullable().optional(),
  reason: openReason,
});

const givenIn = ({ priority, owner, implementation }: RequestOf<typeof setFields>) =>
  Object.entries({ priority, owner, implementation }).filter(([, value]) => value !== undefined);

export const set: DecisionKind<typeof setFields, OnCandidate> = {
  fields: setFields,
  check(state, request) {
    if (givenIn(request).length === 0)
      throw new ReqfuseError("Say what to set: a priority, an owner or an implementation status.");
    return recordOf(state, candidateSeen(state, request));
  },
  subjects: candidatesIn,
  apply: toCandidate((candidate, decision) => {
    Object.assign(candidate, Object.fromEntries(givenIn(decision)));
    if (decision.priority !== undefined) candidate.prioritySet = { by: decision.by, reason: decision.reason };
  }),
  describe(decision) {
    const changes = givenIn(decision).map(([name, value]) => `${name} to ${value ?? "none"}`);
    return `Set ${changes.join(", ")} on ${labelOf(decision)}${because(decision)}`;
  },
};

const noteFields = ({ candidate, prose, flag }: Fields) => ({
  ...candidate,
  text: prose,
  /** Otherwise it is private, and no export has it. */
  inDocument: flag,
});

export const note: DecisionKind<typeof noteFields, OnCandidate> = {
  fields: noteFields,
  isRemark: true,
  check: (state, request) => recordOf(state, candidateSeen(state, request)),
  subjects: candidatesIn,
  apply: toCandidate((candidate, { text, by, at, inDocument }) => candidate.notes.push({ text, by, at, inDocument })),
  describe: (decision) =>
    `Noted on ${labelOf(decision)}${decision.inDocument ? ", for the document" : ""}: ${decision.text}`,
  // A note needs only that its candidate exists.
  independentOf: ({ candidate }, { kind, subjects }) =>
    kind === "parameter" || (candidate === subjects[0] && kind !== "add" && kind !== "merge"),
};

const keepFields = ({ candidate, prose }: Fields) => ({ ...candidate, reason: prose.optional() });

/** Dismisses the wording warnings for a text, until it is edited. */
export const keepWording: DecisionKind<typeof keepFields, OnCandidate & { template: string }> = {
  fields: keepFields,
  isRemark: true,
  check(state, request) {
    const candidate = candidateSeen(state, request);
    const record = recordOf(state, candidate);
    if (wordingDoubts(record.wording.text).length > 0) return { ...record, template: candidate.text };
    throw new ReqfuseError(`There is no warning about the wording of ${labelOf(record)}.`, { candidate: candidate.id });
  },
  subjects: candidatesIn,
  apply: toCandidate((candidate, { template: text, by }) => {
    candidate.wordingKept = { text, by };
  }),
  describe: (decision) => `Kept the wording of ${labelOf(decision)}${because(decision)}`,
};
