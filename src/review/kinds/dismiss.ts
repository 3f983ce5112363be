// The decisions that set a candidate aside, or bring it back.

import { HALLUCINATIONS, type Hallucination } from "../../domain/candidate.js";
import { ReqfuseError } from "../../domain/errors.js";
import { requireApplicable } from "../applicability.js";
import { type Basis, controlTexts } from "../basis.js";
import type { Candidate } from "../candidate.js";
import type { Fields } from "../decision-fields.js";
import {
  because,
  candidateSeen,
  candidatesIn,
  type DecisionKind,
  type OnCandidate,
  recordOf,
  recordOfStatus,
  requirementSeen,
  toCandidate,
} from "../decision-kind.js";
import { labelOf } from "../ids.js";
import { candidateNamed, type State } from "../state.js";
import { addDuplicates, reopenAll, setStatus } from "../status.js";
import { spinOff, unreadVariants, variantIds, variantsLeft, type WithVariants } from "../variants.js";
import { scopeOf } from "../wording.js";

const reopenedIn = ({ reopened }: { reopened: string[] }): string =>
  reopened.length > 0 ? `; reopened ${reopened.join(", ")}` : "";

const rejectFields = ({ z, candidate, dismissed, prose, flag }: Fields) => ({
  ...candidate,
  dismissed,
  reason: prose.optional(),
  hallucination: z.enum(Object.keys(HALLUCINATIONS) as Hallucination[]).optional(),
  /** Nothing is wrong with it, but something else covers it. Such a rejection teaches the ranking nothing. */
  alreadyCovered: flag,
});

export const reject: DecisionKind<typeof rejectFields, OnCandidate & WithVariants & { reopened: string[] }> = {
  fields: rejectFields,
  status: "rejected",
  check(state, request) {
    if (request.alreadyCovered && request.hallucination)
      throw new ReqfuseError(
        `A rejection can have only one kind. Choose already covered, or ${request.hallucination}.`,
      );
    const candidate = candidateSeen(state, request);
    return {
      ...recordOfStatus(state, candidate),
      // Its duplicates were dismissed only because of this candidate, so they are reopened.
      reopened: candidate.duplicates.map(({ id }) => id),
      variants: unreadVariants(state, candidate, request),
    };
  },
  subjects: (decision) => [...candidatesIn(decision), ...decision.reopened, ...variantIds(decision)],
  apply: toCandidate((candidate, decision, review) => {
    const { by, at, reason, hallucination, alreadyCovered } = decision;
    setStatus(review, candidate, "rejected", { by, at, reason, hallucination, alreadyCovered });
    reopenAll(review, decision.reopened);
    spinOff(review, candidate, decision);
  }),
  describe(decision) {
    const kind = decision.alreadyCovered ? "already covered" : decision.hallucination;
    return `Rejected ${labelOf(decision)}${kind ? ` as ${kind}` : ""}${because(decision)}${reopenedIn(decision)}${variantsLeft(decision)}`;
  },
};

const retireFields = ({ candidate, prose }: Fields) => ({ ...candidate, reason: prose });

/** Unlike a rejection, it has its reason in the document, and teaches the ranking nothing. It can give a reason afterwards. */
export const retire: DecisionKind<typeof retireFields, OnCandidate & { reopened: string[] }> = {
  fields: retireFields,
  status: "rejected",
  check(state, request) {
    const named = candidateSeen(state, request);
    const candidate = named.requirement && named.status !== "accepted" ? named : requirementSeen(state, request);
    const { requirement, duplicates } = candidate;
    return { ...recordOfStatus(state, candidate), requirement, reopened: duplicates.map(({ id }) => id) };
  },
  subjects: (decision) => [...candidatesIn(decision), ...decision.reopened],
  apply: toCandidate((candidate, { by, at, reason, reopened }, review) => {
    setStatus(review, candidate, "rejected", { by, at, reason, retired: true });
    reopenAll(review, reopened);
  }),
  describe: (decision) => `Retired ${labelOf(decision)}${because(decision)}${reopenedIn(decision)}`,
};

const deferFields = ({ candidate, prose }: Fields) => ({ ...candidate, reason: prose.optional() });

export const defer: DecisionKind<typeof deferFields, OnCandidate> = {
  fields: deferFields,
  status: "deferred",
  check: (state, request) => recordOfStatus(state, candidateSeen(state, request)),
  subjects: candidatesIn,
  apply: toCandidate((candidate, { by, at, reason }, review) =>
    setStatus(review, candidate, "deferred", { by, at, reason }),
  ),
  describe: (decision) => `Deferred ${labelOf(decision)}${because(decision)}`,
};

const reopenFields = ({ candidate }: Fields) => candidate;

export const reopen: DecisionKind<typeof reopenFields, OnCandidate> = {
  fields: reopenFields,
  status: "open",
  check(state, request) {
    const candidate = candidateSeen(state, request);
    if (candidate.status === "open")
      throw new ReqfuseError(`${candidate.id} is already open.`, { candidate: candidate.id });
    return recordOfStatus(state, candidate);
  },
  subjects: candidatesIn,
  apply: toCandidate((candidate, _, review) => setStatus(review, candidate, "open")),
  describe: (decision) => `Reopened ${labelOf(decision)}`,
};

const duplicateFields = ({ candidate, id, dismissed, prose }: Fields) => ({
  ...candidate,
  other: id,
  dismissed,
  reason: prose.optional(),
});

export interface DuplicateFindings extends OnCandidate, WithVariants {
  other: string;
  original: OnCandidate;
  /** Those that the original is to trace to. */
  controls: Basis["controls"];
}

export const duplicateOf: DecisionKind<typeof duplicateFields, DuplicateFindings> = {
  fields: duplicateFields,
  status: "duplicate",
  check(state, request) {
    const candidate = candidateSeen(state, request);
    const controls = controlTexts(state, requireApplicable(state, scopeOf(state, candidate).controls));
    const original = originalFor(state, candidate, request.other);
    return {
      ...recordOfStatus(state, candidate),
      other: original.id,
      original: recordOf(state, original),
      controls,
      variants: unreadVariants(state, candidate, request),
    };
  },
  subjects: (decision) => [...candidatesIn(decision), decision.other, ...variantIds(decision)],
  apply: toCandidate((candidate, decision, review) => {
    const { by, at, reason, controls } = decision;
    setStatus(review, candidate, "duplicate", { by, at, reason });
    spinOff(review, candidate, decision);
    const original = review.find(decision.other);
    if (original) addDuplicates(review, original, [...candidate.duplicates.splice(0), { id: candidate.id, controls }]);
  }),
  describe: (decision) =>
    `Marked ${labelOf(decision)} as a duplicate of ${labelOf(decision.original)}${because(decision)}${variantsLeft(decision)}`,
  independentOf: ({ candidate, other }, earlier) =>
    earlier.kind === "duplicate-of" && earlier.other === other && !earlier.subjects.includes(candidate),
};

function originalFor(state: State, candidate: Candidate, id: string): Candidate {
  const originalOf = (named?: Candidate) => state.review.find(named?.duplicateOf ?? "") ?? named;
  const named = candidateNamed(state, id);
  const original = originalOf(named) ?? named;
  if (original === candidate)
    throw new ReqfuseError(`${candidate.id} cannot be a duplicate of itself, or of its own duplicate.`);
  // A neighbour is shown beside the candidate with its status, so its rejection is no surprise.
  if (original.status === "rejected" && original !== originalOf(state.review.find(candidate.neighbour ?? "")))
    throw new ReqfuseError(`${original.id} is rejected. Reject ${candidate.id} too, or reopen ${original.id} first.`);
  return original;
}
