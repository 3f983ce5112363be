import type { Severity } from "../domain/candidate.js";
import { groupBy } from "../domain/collections.js";
import type { Requirement, Specification } from "../domain/specification.js";
import { supportAt, voteTableOf } from "../ranking/votes.js";
import { partialTraceOf, traceOf } from "../review/applicability.js";
import { changesUnder, citedPassages, signedValues } from "../review/basis.js";
import type { Candidate } from "../review/candidate.js";
import { awaitsReading } from "../review/coverage.js";
import { evidenceOf, verificationStatusOf } from "../review/evidence.js";
import { byRequirementId } from "../review/ids.js";
import { issueOf } from "../review/issues.js";
import type { State } from "../review/state.js";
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

/** The accepted candidates in their final wording, by id. */
export function requirementsOf(state: State): Requirement[] {
  const accepted = [...state.review.candidates.values()].filter(({ status }) => status === "accepted");
  const table = voteTableOf(state, accepted);
  const parameters = parametersOf(state);
  return accepted
    .map((candidate, row): Requirement => {
      const partialControls = partialTraceOf(state, candidate);
      const { source, inheritedFrom, origin, decided, wordingKept } = candidate;
      const { requirement: id, requirementKey: key } = state.review.requirementFor(candidate.id);
      const wording = wordingOf(state, candidate);
      const scope = scopeOf(state, candidate);
      const evidence = evidenceOf(candidate, wording);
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
        support: supportAt(table, row),
        origin: origin === "team" || origin === "analyst" ? origin : "drafted",
        reference: candidate.reference ?? null,
        ...(source && { reusedFrom: { system: source.system, baseline: source.baseline, id: source.id } }),
        ...(inheritedFrom && { inheritedFrom }),
        acceptedBy: decided?.by ?? "",
        acceptedAt: decided?.at ?? "",
        versions: [...candidate.versions],
        stale: changesUnder(state, candidate).map(({ summary }) => summary),
        parameters: { ...Object.fromEntries(signed), ...valuesIn(templateOf(state, candidate), parameters) },
        blanks: blanksOf(wording),
        notes: candidate.notes.flatMap(({ text, inDocument }) => (inDocument ? text : [])),
        evidence,
        verificationStatus: verificationStatusOf(evidence),
        wordingKeptBy: wordingKept?.text === candidate.text ? wordingKept.by : null,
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
    unread: candidates.filter((candidate) => awaitsReading(state, candidate)).length,
  };
}
