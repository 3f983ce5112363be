import type { Severity } from "../domain/candidate.js";
import { groupBy } from "../domain/collections.js";
import type { Requirement, Specification } from "../domain/specification.js";
import { pollOf, supportOf } from "../ranking/votes.js";
import { partialTraceOf, traceOf } from "../review/applicability.js";
import { changesUnder, citedPassages, signedValues } from "../review/basis.js";
import { cachedByCandidate } from "../review/cached.js";
import type { Candidate } from "../review/candidate.js";
import { countUnread } from "../review/coverage.js";
import { evidenceOf, verificationStatusOf } from "../review/evidence.js";
import { keptConflict } from "../review/findings.js";
import { byRequirementId } from "../review/ids.js";
import { issueOf } from "../review/issues.js";
import { acceptedIn, type State } from "../review/state.js";
import { blanksOf, parametersOf, scopeOf, templateOf, valuesIn, wordingOf } from "../review/wording.js";

/** A model's severity stands in until a person sets a priority, and is never passed off as that person's word. */
function priorityOf(
  { priority: set, prioritySet }: Candidate,
  severity: Severity | null,
): Pick<Requirement, "priority" | "prioritySetBy" | "priorityReason"> {
  const priority = set === undefined ? (severity?.level ?? null) : set;
  if (priority === null) return { priority, prioritySetBy: null, priorityReason: null };
  const suggested =
    severity?.level === priority && severity.reason ? ({ text: severity.reason, source: "model" } as const) : null;
  const priorityReason = prioritySet?.reason ? ({ text: prioritySet.reason, source: "person" } as const) : suggested;
  return { priority, prioritySetBy: prioritySet?.by ?? null, priorityReason };
}

/** As much of a requirement as tells whether it is settled and verified. */
export type RequirementCondition = Pick<
  Requirement,
  "id" | "candidate" | "text" | "stale" | "conflict" | "blanks" | "verificationStatus" | "wordingKeptBy"
>;

const conditionOf = cachedByCandidate((state: State, candidate: Candidate): RequirementCondition => {
  const { id, text, wordingKept } = candidate;
  const wording = wordingOf(state, candidate);
  return {
    id: state.review.requirementFor(id).requirement,
    candidate: id,
    text: wording.text,
    stale: changesUnder(state, candidate).map(({ summary }) => summary),
    conflict: keptConflict(state, candidate),
    blanks: blanksOf(wording),
    verificationStatus: verificationStatusOf(evidenceOf(candidate, wording)),
    wordingKeptBy: wordingKept?.text === text ? wordingKept.by : null,
  };
});

/** By id. It costs far less than `requirementsOf`. */
export const requirementConditions = (state: State): RequirementCondition[] =>
  acceptedIn(state)
    .map((candidate) => conditionOf(state, candidate))
    .sort((a, b) => byRequirementId(a.id, b.id));

/** The accepted candidates in their final wording, by id. */
export function requirementsOf(state: State): Requirement[] {
  const accepted = acceptedIn(state);
  const { ballotOf } = pollOf(state);
  const parameters = parametersOf(state);
  return accepted
    .map((candidate): Requirement => {
      const partialControls = partialTraceOf(state, candidate);
      const { source, inheritedFrom, origin, decided } = candidate;
      const { requirement: id, requirementKey: key } = state.review.requirementFor(candidate.id);
      const wording = wordingOf(state, candidate);
      const scope = scopeOf(state, candidate);
      const { stale, conflict, blanks, verificationStatus, wordingKeptBy } = conditionOf(state, candidate);
      const signed = signedValues(state, candidate).filter((entry): entry is [string, string] => entry[1] !== null);
      return {
        id,
        key,
        candidate: candidate.id,
        ...wording,
        ...scope,
        controls: traceOf(state, candidate),
        ...(partialControls.length > 0 && { partialControls }),
        ...priorityOf(candidate, scope.severity),
        owner: candidate.owner ?? null,
        implementation: candidate.implementation ?? null,
        passages: citedPassages(state, candidate),
        support: supportOf(ballotOf(candidate)),
        origin: origin === "team" || origin === "analyst" ? origin : "drafted",
        reference: candidate.reference ?? null,
        ...(source && { reusedFrom: { system: source.system, baseline: source.baseline, id: source.id } }),
        ...(inheritedFrom && { inheritedFrom }),
        acceptedBy: decided?.by ?? "",
        acceptedAt: decided?.at ?? "",
        versions: [...candidate.versions],
        stale,
        ...(conflict && { conflict }),
        parameters: { ...Object.fromEntries(signed), ...valuesIn(templateOf(state, candidate), parameters) },
        blanks,
        notes: candidate.notes.flatMap(({ text, inDocument }) => (inDocument ? text : [])),
        evidence: evidenceOf(candidate, wording),
        verificationStatus,
        wordingKeptBy,
        issue: issueOf(state.review, id),
      };
    })
    .sort((a, b) => byRequirementId(a.id, b.id));
}

export function countCandidates(state: State): Specification["review"] {
  const candidates = [...state.review.candidates.values()];
  const statuses = groupBy(candidates, ({ status }) => status as string);
  const count = (status: string): number => statuses.get(status)?.length ?? 0;
  return {
    candidates: candidates.length,
    accepted: count("accepted"),
    rejected: count("rejected"),
    duplicates: count("duplicate"),
    deferred: count("deferred"),
    riskAccepted: count("risk-accepted"),
    open: count("open"),
    unread: countUnread(state),
  };
}
