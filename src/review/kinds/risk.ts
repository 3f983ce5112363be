// Accepting the risk of not meeting something, with a reason and a review date.

import { ReqfuseError } from "../../domain/errors.js";
import type { Fields } from "../decision-fields.js";
import {
  candidateSeen,
  candidatesIn,
  type DecisionKind,
  type OnCandidate,
  type RequestOf,
  recordOfStatus,
} from "../decision-kind.js";
import { labelOf, threatSubject } from "../ids.js";
import { threatRisks } from "../risks.js";
import type { State } from "../state.js";
import { setStatus } from "../status.js";
import { systemModelOf } from "../system-model.js";
import { spinOff, unreadVariants, variantIds, variantsLeft, type WithVariants } from "../variants.js";

const subjectFields = ({ id, candidate }: Fields) => ({
  /** The id of a candidate, a requirement or a threat. */
  subject: id,
  seenText: candidate.seenText,
});

type OnRisk = OnCandidate | { threat: string; title: string };

function subjectOf(state: State, { subject, seenText }: RequestOf<typeof subjectFields>): OnRisk {
  if (state.review.find(subject)) return recordOfStatus(state, candidateSeen(state, { candidate: subject, seenText }));
  const threat = subject.toUpperCase();
  // A risk can be closed after its threat has left the system model.
  const title =
    systemModelOf(state).threats.find(({ id }) => id === threat)?.title ??
    state.review.stateOf(threatRisks).get(threat)?.text;
  if (title !== undefined) return { threat, title };
  throw new ReqfuseError(`There is no candidate, requirement or threat "${subject}".`, { code: "not-found" });
}

const subjectsOf = (on: OnRisk): string[] => ("threat" in on ? [threatSubject(on.threat)] : candidatesIn(on));

const nameOf = (on: OnRisk): string => ("threat" in on ? `threat ${on.threat}` : labelOf(on));

const acceptFields = (fields: Fields) => ({
  ...subjectFields(fields),
  dismissed: fields.dismissed,
  reason: fields.prose,
  owner: fields.prose,
  reviewBy: fields.z.iso.date("must be a day, such as 2030-06-30"),
});

/** A candidate leaves the queue. A requirement stays one. To accept the risk again renews it. */
export const acceptRisk: DecisionKind<typeof acceptFields, OnRisk & WithVariants> = {
  fields: acceptFields,
  check(state, request) {
    const candidate = state.review.find(request.subject);
    return { ...subjectOf(state, request), variants: candidate ? unreadVariants(state, candidate, request) : [] };
  },
  subjects: (decision) => [...subjectsOf(decision), ...variantIds(decision)],
  apply(review, decision) {
    const { reason, owner, reviewBy, by, at } = decision;
    const terms = { reason, owner, reviewBy, by, at };
    if ("threat" in decision)
      return void review.stateOf(threatRisks).set(decision.threat, { text: decision.title, ...terms });
    const candidate = review.find(decision.candidate);
    if (!candidate) return;
    if (!decision.requirement) setStatus(review, candidate, "risk-accepted", { by, at, reason });
    candidate.risk = { text: decision.wording.text, ...terms };
    spinOff(review, candidate, decision);
  },
  describe: (decision) =>
    `Accepted the risk on ${nameOf(decision)}, for ${decision.owner} to review by ${decision.reviewBy}: ${decision.reason}${variantsLeft(decision)}`,
};

/** A candidate returns to the queue. */
export const closeRisk: DecisionKind<typeof subjectFields, OnRisk> = {
  fields: subjectFields,
  check(state, request) {
    const on = subjectOf(state, request);
    const { review } = state;
    if ("threat" in on ? review.stateOf(threatRisks).has(on.threat) : review.find(on.candidate)?.risk) return on;
    throw new ReqfuseError(`No risk is accepted on ${nameOf(on)}.`, { code: "not-found" });
  },
  subjects: subjectsOf,
  apply(review, decision) {
    if ("threat" in decision) return void review.stateOf(threatRisks).delete(decision.threat);
    const candidate = review.find(decision.candidate);
    if (!candidate) return;
    candidate.risk = undefined;
    if (!decision.requirement) setStatus(review, candidate, "open");
  },
  describe: (decision) => `Ended the acceptance of the risk on ${nameOf(decision)}`,
};
