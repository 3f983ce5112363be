import type { z } from "zod";
import type { Status } from "../domain/candidate.js";
import type { Signature, Wording } from "../domain/decision.js";
import { ReqfuseError } from "../domain/errors.js";
import { type Candidate, requirementOf } from "./candidate.js";
import type { Decision } from "./decision.js";
import type { Fields } from "./decision-fields.js";
import { canonicalId, isRequirementId } from "./ids.js";
import type { Review } from "./review.js";
import { candidateNamed, type State } from "./state.js";
import { type WordingSources, wordingOf } from "./wording.js";

/** A request's fields. They are built on demand, so that reading a project does not load the validator. */
type Shape = (fields: Fields) => z.ZodRawShape;

export type RequestOf<Of extends Shape> = z.output<z.ZodObject<ReturnType<Of>>>;

type Stored<Of extends Shape, Findings> = Omit<RequestOf<Of>, keyof Findings> & Findings;

/** One kind of decision. The log stores its request with its findings, and a replay depends on nothing else. */
export interface DecisionKind<Of extends Shape, Findings> {
  fields: Of;
  /** The status that it gives its candidate. */
  status?: Status;
  /** It only adds to the record, so no later decision builds on it. */
  isRemark?: true;
  /** Refuses the request, or resolves its ids and works out all that `apply` will need. It changes nothing. */
  check(state: State, request: RequestOf<Of>, by: string): Findings;
  /** What it changes or makes. Conflicts, undos and each candidate's history go by these. */
  subjects(decision: Stored<Of, Findings>): string[];
  /** Stored projects are replayed through this, so its results must not change. */
  apply(review: Review, decision: Stored<Of, Findings> & Signature): void;
  /** What it did, in a line. */
  describe(decision: Stored<Of, Findings>): string;
  /** Whether it would hold as well without an earlier decision on one of its subjects. By default it would not. */
  independentOf?(decision: Stored<Of, Findings>, earlier: Decision): boolean;
}

/** What every decision on a candidate records. */
export interface OnCandidate {
  candidate: string;
  /** Set if it was a requirement, or became one. */
  requirement?: string;
  /** As it was decided on, with the values in its blanks. */
  wording: Wording;
  /** The candidate that it was a duplicate of until then. */
  wasDuplicateOf?: string;
}

export const recordOf = (state: WordingSources, candidate: Candidate): OnCandidate => ({
  candidate: candidate.id,
  requirement: requirementOf(candidate),
  wording: wordingOf(state, candidate),
});

/** The candidate that a request names, unless its text is no longer the one that the person saw. */
export function candidateSeen(state: State, request: { candidate: string; seenText?: string }): Candidate {
  const candidate = candidateNamed(state, request.candidate);
  const { text } = wordingOf(state, candidate);
  if (request.seenText === undefined || request.seenText === text) return candidate;
  const decisions = candidate.versions.slice(-1).map(({ decision }) => decision);
  throw new ReqfuseError(`The wording of ${candidate.id} has changed. Read it again before you decide.`, {
    code: "conflict",
    candidate: candidate.id,
    decisions,
    yours: request.seenText,
    theirs: text,
  });
}

/** As `candidateSeen`, for a decision that applies only to an accepted requirement. */
export function requirementSeen(state: State, request: { candidate: string; seenText?: string }): Candidate {
  const candidate = candidateSeen(state, request);
  const requirement = requirementOf(candidate);
  // The id of a requirement that was merged away leads to another, with another wording.
  const namesAnother = isRequirementId(request.candidate) && canonicalId(request.candidate) !== requirement;
  if (requirement && !namesAnother) return candidate;
  throw new ReqfuseError(`${request.candidate} is not an accepted requirement.`, { candidate: candidate.id });
}

/** As `recordOf`, for a decision that gives the candidate another status. */
export const recordOfStatus = (state: WordingSources, candidate: Candidate): OnCandidate => ({
  ...recordOf(state, candidate),
  wasDuplicateOf: candidate.duplicateOf,
});

export const candidatesIn = ({ candidate, wasDuplicateOf }: OnCandidate): string[] =>
  wasDuplicateOf ? [candidate, wasDuplicateOf] : [candidate];

/** An effect on one candidate. A review that holds only some of a project's candidates may lack it. */
export const toCandidate =
  <Made extends OnCandidate>(effect: (candidate: Candidate, decision: Made, review: Review) => void) =>
  (review: Review, decision: Made): void => {
    const candidate = review.find(decision.candidate);
    if (candidate) effect(candidate, decision, review);
  };

export const because = ({ reason }: { reason?: string }): string => (reason ? `: ${reason}` : "");
