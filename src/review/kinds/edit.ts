// The decisions on a candidate's wording, and on the statements behind it.

import { unique } from "../../domain/collections.js";
import { type Signature, WORDING_FIELDS } from "../../domain/decision.js";
import { ReqfuseError } from "../../domain/errors.js";
import { type Candidate, isUnread } from "../candidate.js";
import type { Fields } from "../decision-fields.js";
import { candidateSeen, type DecisionKind, type OnCandidate, recordOf, toCandidate } from "../decision-kind.js";
import { labelOf } from "../ids.js";
import type { Review } from "../review.js";
import { alsoChangedBy, applyRewording, editOf, type Rewording, rewordingOf, sideEffectsOf } from "../rewording.js";
import { membersOf, type State } from "../state.js";
import {
  branch,
  type NewCandidate,
  newCandidate,
  requireMembers,
  spinOff,
  unreadVariants,
  variantIds,
  variantsLeft,
  type WithVariants,
} from "../variants.js";
import { templateOf } from "../wording.js";

const editFields = ({ candidate, edit, details, dismissed, openReason }: Fields) => ({
  ...candidate,
  ...edit,
  ...details,
  dismissed,
  reason: openReason,
});

export const edit: DecisionKind<typeof editFields, OnCandidate & WithVariants & { rewording?: Rewording }> = {
  fields: editFields,
  check(state, request) {
    const candidate = candidateSeen(state, request);
    if (WORDING_FIELDS.every((field) => request[field] === undefined))
      throw new ReqfuseError("An edit needs a text, a title, a rationale or a verification.");
    const record = recordOf(state, candidate);
    const rewording = editOf(state, candidate, request);
    const variants = candidate.status === "accepted" ? unreadVariants(state, candidate, request) : [];
    return { ...record, wording: rewording?.after ?? record.wording, rewording, variants };
  },
  subjects: (decision) => [decision.candidate, ...alsoChangedBy(decision.rewording), ...variantIds(decision)],
  apply: toCandidate((candidate, decision, review) => {
    applyRewording(review, decision.rewording, decision);
    spinOff(review, candidate, decision);
  }),
  describe(decision) {
    const { rewording } = decision;
    const changes = WORDING_FIELDS.filter((field) => rewording?.before[field] !== rewording?.after[field]).map(
      (field) => {
        const text = rewording?.after[field];
        return text ? `${field} to "${text}"` : `${field} cleared`;
      },
    );
    return `Edited ${labelOf(decision)}: ${changes.join(", ") || "no change"}${decision.reason ? ` (${decision.reason})` : ""}${sideEffectsOf(rewording)}${variantsLeft(decision)}`;
  },
};

/** How a candidate takes its lead's wording. With neither part, it does not. */
export interface Adoption {
  /** The lead's text, for a candidate whose wording nobody has edited or accepted. It takes the lead's details too. */
  leadText?: string;
  /** For one whose wording a person had edited or accepted. */
  rewording?: Rewording;
}

/** A wording that a person has edited, decided on or compared others with, changes only when asked to. */
function adoptionOf(state: State, candidate: Candidate, id: string | null, asked = false): Adoption {
  const lead = state.statements.get(id ?? "");
  if (!lead) return {};
  const isFree =
    !candidate.worded && candidate.lead !== null && isUnread(candidate) && candidate.duplicates.length === 0;
  if (isFree) return { leadText: lead.text };
  const { text, title = null, reasoning: rationale = null, verification = null } = lead;
  return asked
    ? { rewording: rewordingOf(state, candidate, { template: { text, title, rationale, verification } }) }
    : {};
}

/** What a merger wrote or found holds only for the wording that it proposed. */
const MERGERS_WORK = {
  title: undefined,
  reasoning: undefined,
  verification: undefined,
  covered: undefined,
  flags: undefined,
};

function adopt(review: Review, candidate: Candidate, decision: Adoption & Signature): void {
  const { leadText: text } = decision;
  if (text !== undefined) Object.assign(candidate, { text, proposedText: text }, MERGERS_WORK);
  applyRewording(review, decision.rewording, decision);
}

const leadFields = ({ candidate, id, flag }: Fields) => ({
  ...candidate,
  statement: id,
  /** Take the lead's wording, even in place of one that a person has edited or accepted. */
  adopt: flag,
});

/** `kept` pins the wording that stays, whose details would otherwise be the new lead's. */
export const lead: DecisionKind<typeof leadFields, OnCandidate & Adoption & { kept?: Candidate["settled"] }> = {
  fields: leadFields,
  check(state, request) {
    const candidate = candidateSeen(state, request);
    requireMembers(candidate, [request.statement]);
    const adoption = adoptionOf(state, candidate, request.statement, request.adopt);
    const { text: _text, ...kept } = templateOf(state, candidate);
    return { ...recordOf(state, candidate), ...adoption, kept: adoption.leadText === undefined ? kept : undefined };
  },
  subjects: ({ candidate, rewording }) => [candidate, ...alsoChangedBy(rewording)],
  apply: toCandidate((candidate, decision, review) => {
    candidate.lead = decision.statement;
    candidate.settled = { ...candidate.settled, ...decision.kept };
    adopt(review, candidate, decision);
  }),
  describe: (decision) => `Made another draft the lead of ${labelOf(decision)}${sideEffectsOf(decision.rewording)}`,
};

const splitFields = ({ candidate, ids, flag }: Fields) => ({
  ...candidate,
  statements: ids.min(1),
  /** The part that stays takes its lead's wording. */
  adopt: flag,
});

/** The lead's part keeps the id, whichever part was named. */
export const split: DecisionKind<typeof splitFields, OnCandidate & Adoption & { part: NewCandidate }> = {
  fields: splitFields,
  check(state, request) {
    const candidate = candidateSeen(state, request);
    requireMembers(candidate, request.statements);
    const named = unique(request.statements);
    const leaving = named.includes(candidate.lead ?? "")
      ? candidate.statements.filter((id) => !named.includes(id))
      : named;
    const [first] = membersOf(state, { statements: leaving });
    if (!first)
      throw new ReqfuseError(`Those are all the statements of ${candidate.id}. Name only those to split off.`);
    const adoption = request.adopt && adoptionOf(state, candidate, candidate.lead, true);
    return { ...recordOf(state, candidate), ...adoption, part: newCandidate(state, first, leaving) };
  },
  subjects: ({ candidate, part, rewording }) => [candidate, part.id, ...alsoChangedBy(rewording)],
  apply: toCandidate((candidate, decision, review) => {
    candidate.statements = candidate.statements.filter((id) => !decision.part.statements.includes(id));
    adopt(review, candidate, decision);
    branch(review, candidate, decision.part);
  }),
  describe: (decision) => `Split ${decision.part.id} off ${labelOf(decision)}${sideEffectsOf(decision.rewording)}`,
};
