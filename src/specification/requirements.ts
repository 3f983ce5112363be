import { blanksIn } from "../domain/blanks.js";
import { groupBy } from "../domain/collections.js";
import type { Requirement, Specification } from "../domain/specification.js";
import { supportAt, voteTableOf } from "../ranking/votes.js";
import { traceOf } from "../review/candidate.js";
import { byRequirementId } from "../review/coverage.js";
import { changesUnder, citedPassages } from "../review/grounds.js";
import { type State, titleOf, verificationOf, wordingOf } from "../review/state.js";

/** The accepted candidates in their final wording, by id. */
export function requirementsOf(state: State): Requirement[] {
  const accepted = [...state.review.candidates.values()].filter(({ status }) => status === "accepted");
  const table = voteTableOf(state, accepted);
  return accepted
    .map((candidate, row): Requirement => {
      const { origin, decided } = candidate;
      const text = wordingOf(state, candidate);
      return {
        id: candidate.requirement ?? "",
        candidate: candidate.id,
        title: titleOf(state, candidate),
        text,
        controls: traceOf(candidate),
        priority: candidate.priority ?? null,
        owner: candidate.owner ?? null,
        implementation: candidate.implementation ?? null,
        verification: verificationOf(state, candidate),
        passages: citedPassages(state, candidate),
        support: supportAt(table, row),
        origin: origin === "team" || origin === "analyst" ? origin : "drafted",
        reference: candidate.reference ?? null,
        acceptedBy: decided?.by ?? "",
        acceptedAt: decided?.at ?? "",
        stale: changesUnder(state, candidate).map(({ summary }) => summary),
        blanks: blanksIn(text),
        notes: [decided?.reason ?? [], candidate.notes.map((note) => note.text)].flat(),
      };
    })
    .sort((a, b) => byRequirementId(a.id, b.id));
}

export function countCandidates({ review }: State): Specification["review"] {
  const statuses = groupBy(review.candidates.values(), ({ status }) => status as string);
  const count = (status: string): number => statuses.get(status)?.length ?? 0;
  return {
    candidates: review.candidates.size,
    accepted: count("accepted"),
    rejected: count("rejected"),
    duplicates: count("duplicate"),
    deferred: count("deferred"),
    open: count("open"),
  };
}
