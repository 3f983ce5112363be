// The decisions that make a requirement, or confirm one.

import type { Parameters } from "../../domain/blanks.js";
import { NO_CONTROL } from "../../domain/candidate.js";
import { unique } from "../../domain/collections.js";
import type { Signature, Wording } from "../../domain/decision.js";
import { ReqfuseError } from "../../domain/errors.js";
import { partialTraceOf, requireApplicable, traceOf } from "../applicability.js";
import { type Basis, basisAsRead, basisRenewed, changesUnder, controlTexts } from "../basis.js";
import type { Candidate, Scope } from "../candidate.js";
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
import { idPrefix, labelOf } from "../ids.js";
import type { Review } from "../review.js";
import {
  addVersion,
  alsoChangedBy,
  applyRewording,
  editOf,
  type Rewording,
  rewordingOf,
  settleWording,
  sideEffectsOf,
} from "../rewording.js";
import { controlNamed } from "../state.js";
import { setStatus } from "../status.js";
import { addCandidate, spinOff, unreadVariants, variantIds, variantsLeft, type WithVariants } from "../variants.js";
import { fillWording, parametersOf, scopeOf, templateOf, valuesIn, type WordingSources } from "../wording.js";

/** All that was shown is pinned, so that no later merge or change of lead alters a requirement. */
export interface Acceptance extends OnCandidate {
  requirement: string;
  requirementKey: string;
  pinned: { template: Wording; values: Parameters; scope: Scope };
  basis: Basis;
}

export function pin(state: WordingSources, template: Wording, scope: Scope): Pick<Acceptance, "wording" | "pinned"> {
  const values = valuesIn(template, parametersOf(state));
  return { wording: fillWording(template, values), pinned: { template, values, scope } };
}

function makeRequirement(review: Review, candidate: Candidate, decision: Acceptance & Signature & { reason?: string }) {
  const { requirement, basis, pinned, by, at, number, reason } = decision;
  settleWording(candidate, pinned);
  Object.assign(candidate, { requirement, basis, settled: { ...candidate.settled, ...pinned.scope } });
  addVersion(candidate, decision.wording, { by, at, number });
  setStatus(review, candidate, "accepted", { by, at, reason });
}

const acceptFields = ({ candidate, edit, details, dismissed, prose }: Fields) => ({
  ...candidate,
  ...edit,
  ...details,
  dismissed,
  reason: prose.optional(),
});

export const accept: DecisionKind<typeof acceptFields, Acceptance & WithVariants & { rewording?: Rewording }> = {
  fields: acceptFields,
  status: "accepted",
  check(state, request) {
    const candidate = candidateSeen(state, request);
    const scope = scopeOf(state, candidate);
    const controls = requireApplicable(state, scope.controls);
    const rewording = editOf(state, candidate, request, true);
    const template = { ...templateOf(state, candidate), ...rewording?.template };
    return {
      ...recordOfStatus(state, candidate),
      ...state.review.requirementFor(candidate.id),
      ...pin(state, template, { ...scope, controls }),
      basis: basisAsRead(state, candidate, template.text),
      rewording,
      variants: unreadVariants(state, candidate, request),
    };
  },
  subjects: (decision) => [...candidatesIn(decision), ...alsoChangedBy(decision.rewording), ...variantIds(decision)],
  apply: toCandidate((candidate, decision, review) => {
    applyRewording(review, decision.rewording, decision);
    makeRequirement(review, candidate, decision);
    spinOff(review, candidate, decision);
  }),
  describe: (decision) =>
    `Accepted ${decision.candidate} as ${decision.requirement}${because(decision)}${sideEffectsOf(decision.rewording)}${variantsLeft(decision)}`,
};

const addFields = ({ z, id, prose, details, openReason }: Fields) => ({
  /** `NO_CONTROL` for a requirement that answers none. */
  control: id.or(z.literal(NO_CONTROL)),
  text: prose,
  ...details,
  /** A requirement that this is a part of. It takes that one's controls, elements, threats, passages, priority and owner. */
  splitFrom: id.optional(),
  reason: openReason,
});

export const add: DecisionKind<
  typeof addFields,
  Acceptance & { candidateKey: string; carried?: Pick<Candidate, "priority" | "prioritySet" | "owner"> }
> = {
  fields: addFields,
  check(state, { control: named, text, title = null, rationale = null, verification = null, splitFrom }) {
    const whole = splitFrom === undefined ? undefined : requirementSeen(state, { candidate: splitFrom });
    const general = named === NO_CONTROL || (named === idPrefix(NO_CONTROL) && !state.controls.has(named));
    const own = general ? [] : requireApplicable(state, [controlNamed(state, named).id]);
    const partial = whole ? partialTraceOf(state, whole) : [];
    const controls = unique([...own, ...(whole ? traceOf(state, whole) : []).filter((id) => !partial.includes(id))]);
    const scope = whole ? scopeOf(state, whole) : { elements: [], threats: [], severity: null };
    const [control = NO_CONTROL] = controls;
    const candidate = state.review.newId(control);
    return {
      control,
      candidate,
      candidateKey: crypto.randomUUID(),
      carried: whole && { priority: whole.priority, prioritySet: whole.prioritySet, owner: whole.owner },
      ...state.review.requirementFor(candidate),
      ...pin(state, { text, title, rationale, verification }, { ...scope, controls }),
      basis: { controls: controlTexts(state, controls), passages: whole?.basis?.passages ?? [], parameters: {} },
    };
  },
  subjects: candidatesIn,
  apply(review, decision) {
    const { candidate: id, candidateKey: key, control, text } = decision;
    const written = { id, key, control, text, lead: null, statements: [], verdicts: [] };
    const candidate = addCandidate(review, { ...written, origin: "analyst" });
    if (decision.suggested) candidate.suggested = true;
    makeRequirement(review, Object.assign(candidate, decision.carried), decision);
  },
  describe: ({ candidate, requirement }) => `Added ${candidate} as ${requirement}`,
};

const confirmFields = ({ candidate, edit, openReason }: Fields) => ({
  ...candidate,
  sameMeaning: edit.sameMeaning,
  reason: openReason,
});

/** It has a rewording when a value in `reqfuse.yaml` has changed the wording, which the confirmer now signs. */
export const confirm: DecisionKind<typeof confirmFields, OnCandidate & { basis: Basis; rewording?: Rewording }> = {
  fields: confirmFields,
  check(state, request) {
    const candidate = candidateSeen(state, request);
    const record = recordOf(state, candidate);
    if (changesUnder(state, candidate).length === 0)
      throw new ReqfuseError(`${labelOf(record)} is not a stale requirement, so there is nothing to confirm.`);
    const rewording = rewordingOf(state, candidate, { sameMeaning: request.sameMeaning });
    return { ...record, basis: basisRenewed(state, candidate), rewording };
  },
  subjects: ({ candidate, rewording }) => [candidate, ...alsoChangedBy(rewording)],
  apply: toCandidate((candidate, decision, review) => {
    candidate.basis = decision.basis;
    applyRewording(review, decision.rewording, decision);
  }),
  describe: (decision) => `Confirmed ${labelOf(decision)} as still right${sideEffectsOf(decision.rewording)}`,
};
