import { groupBy } from "../domain/collections.js";
import type { Requirement, Specification } from "../domain/specification.js";
import { supportAt, voteTableOf } from "../ranking/votes.js";
import { traceOf } from "../review/applicability.js";
import { changesUnder, citedPassages, signedValues } from "../review/basis.js";
import { awaitsReading } from "../review/coverage.js";
import { byRequirementId } from "../review/ids.js";
import type { State } from "../review/state.js";
import { blanksOf, parametersOf, scopeOf, templateOf, valuesIn, wordingOf } from "../review/wording.js";

/** The accepted candidates in their final wording, by id. */
export function requirementsOf(state: State): Requirement[] {
  const accepted = [...state.review.candidates.values()].filter(({ status }) => status === "accepted");
  const table = voteTableOf(state, accepted);
  const parameters = parametersOf(state);
  return accepted
    .map((candidate, row): Requirement => {
      const { origin, decided } = candidate;
      const { requirement: id, requirementKey: key } = state.review.requirementFor(candidate.id);
      const wording = wordingOf(state, candidate);
      const signed = signedValues(state, candidate).filter((entry): entry is [string, string] => entry[1] !== null);
      return {
        id,
        key,
        candidate: candidate.id,
        ...wording,
        ...scopeOf(state, candidate),
        controls: traceOf(state, candidate),
        priority: candidate.priority ?? null,
        owner: candidate.owner ?? null,
        implementation: candidate.implementation ?? null,
        passages: citedPassages(state, candidate),
        support: supportAt(table, row),
        origin: origin === "team" || origin === "analyst" ? origin : "drafted",
        reference: candidate.reference ?? null,
        acceptedBy: decided?.by ?? "",
        acceptedAt: decided?.at ?? "",
        versions: [...candidate.versions],
        stale: changesUnder(state, candidate).map(({ summary }) => summary),
        parameters: { ...Object.fromEntries(signed), ...valuesIn(templateOf(state, candidate), parameters) },
        blanks: blanksOf(wording),
        notes: [],
        prioritySetBy: null,
        priorityReason: null,
        evidence: [],
        verificationStatus: "unverified",
        wordingKeptBy: null,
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
    open: count("open"),
    unread: candidates.filter((candidate) => awaitsReading(state, candidate)).length,
  };
}
