// The decisions that add to a candidate, and change neither its wording nor its status.

import { IMPLEMENTATIONS, PRIORITIES } from "../../domain/candidate.js";
import { ReqfuseError } from "../../domain/errors.js";
import type { Fields } from "../decision-fields.js";
import {
  candidateSeen,
  candidatesIn,
  type DecisionKind,
  type OnCandidate,
  type RequestOf,
  recordOf,
  toCandidate,
} from "../decision-kind.js";
import { labelOf } from "../ids.js";

const setFields = ({ z, candidate, clearable }: Fields) => ({
  ...candidate,
  priority: z.enum(PRIORITIES).nullable().optional(),
  owner: clearable,
  implementation: z.enum(IMPLEMENTATIONS).nullable().optional(),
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
  apply: toCandidate((candidate, decision) => Object.assign(candidate, Object.fromEntries(givenIn(decision)))),
  describe(decision) {
    const changes = givenIn(decision).map(([name, value]) => `${name} to ${value ?? "none"}`);
    return `Set ${changes.join(", ")} on ${labelOf(decision)}`;
  },
};

const noteFields = ({ candidate, prose }: Fields) => ({ ...candidate, text: prose });

export const note: DecisionKind<typeof noteFields, OnCandidate> = {
  fields: noteFields,
  check: (state, request) => recordOf(state, candidateSeen(state, request)),
  subjects: candidatesIn,
  apply: toCandidate((candidate, { text, by, at }) => candidate.notes.push({ text, by, at })),
  describe: (decision) => `Noted on ${labelOf(decision)}: ${decision.text}`,
  // A note needs only that its candidate exists.
  independentOf: ({ candidate }, { kind, subjects }) =>
    kind === "parameter" || (candidate === subjects[0] && kind !== "add" && kind !== "merge"),
};
