import { BLANK, type Parameters, parameterNamed, usesValue } from "../domain/blanks.js";
import { groupBy, unique } from "../domain/collections.js";
import type { Passage } from "../domain/description.js";
import { traceOf } from "./applicability.js";
import { cachedByCandidate } from "./cached.js";
import type { Candidate } from "./candidate.js";
import { describeFinding, openFindings, raisesDoubt } from "./findings.js";
import { type Change, changesSince } from "./staleness.js";
import { isCurrent, membersOf, type State } from "./state.js";
import { blanksOf, parametersOf, templateOf } from "./wording.js";

/** What a requirement was based on when it was accepted or confirmed. A change to any of it makes it stale. */
export interface Basis {
  /** The text of each control that it traces to, by id. Null for one that had left its catalogue. */
  controls: Record<string, string | null>;
  /** Where each cited passage stood. Its id leads to its text. */
  passages: Omit<Passage, "text">[];
  /** The parameters whose values the models wrote into its text, with no link. */
  parameters: Parameters;
}

function controlTextOf({ controls }: State, id: string): string | null {
  const control = controls.get(id);
  return control && control.scope !== "removed" ? control.text : null;
}

export const controlTexts = (state: State, ids: string[]): Basis["controls"] =>
  Object.fromEntries(ids.map((id) => [id, controlTextOf(state, id)]));

/** Its lead's citations, and those of at least half of its members, in their latest edition. */
function citedIds(state: State, candidate: Candidate): string[] {
  const members = membersOf(state, candidate);
  const current = members.filter((statement) => isCurrent(state, statement));
  const voters = current.length > 0 ? current : members;
  const citations = groupBy(
    voters.flatMap(({ passages = [] }) => passages),
    String,
  );
  const shared = [...citations].filter(([, { length }]) => 2 * length >= voters.length).map(([id]) => id);
  return unique([...(voters.find(({ id }) => id === candidate.lead)?.passages ?? []), ...shared]);
}

/** For a requirement, the passages as they were when it was accepted or confirmed. */
export function citedPassages(state: State, candidate: Candidate): Passage[] {
  const { versions } = state;
  if (candidate.status !== "accepted" || !candidate.basis)
    return citedIds(state, candidate).flatMap(
      // A model has checked the candidate against the edit, so it is now based on the edited passage.
      (id) =>
        (state.assessments.some(({ replaced }) => replaced.includes(id))
          ? versions.successor(id)
          : versions.passage(id)) ?? [],
    );
  return candidate.basis.passages.flatMap((place) => {
    const passage = versions.passage(place.id);
    return passage ? { ...place, text: passage.text } : [];
  });
}

const placesOf = (passages: Passage[]): Basis["passages"] => passages.map(({ text: _text, ...place }) => place);

/** The parameters whose values stand in a template's own words. */
export const writtenInto = (text: string, parameters: Parameters): Parameters =>
  Object.fromEntries(Object.entries(parameters).filter(([, value]) => usesValue(text.replace(BLANK, "…"), value)));

/** What a candidate was drafted on and is shown with. If that has changed since, it is stale once accepted. */
export const basisAsRead = (state: State, candidate: Candidate, text: string): Basis => ({
  controls: controlTexts(state, traceOf(state, candidate)),
  passages: placesOf(citedPassages(state, candidate)),
  parameters: writtenInto(text, state.editions.get(candidate.control)?.parameters ?? {}),
});

/** The basis of a confirmed requirement: what its passages have become, and what the latest drafts cite. */
export function basisRenewed(state: State, candidate: Candidate): Basis {
  const cited = [...(candidate.basis?.passages.map(({ id }) => id) ?? []), ...citedIds(state, candidate)];
  return {
    controls: controlTexts(state, traceOf(state, candidate)),
    passages: placesOf(unique(cited.flatMap((id) => state.versions.successor(id) ?? []))),
    parameters: writtenInto(candidate.text, state.parameters),
  };
}

/** The value that each parameter in a requirement's wording had when a person last signed it. */
export function signedValues(state: State, candidate: Candidate): [name: string, value: string | null][] {
  const linked = blanksOf(templateOf(state, candidate));
  return [
    ...Object.entries(writtenInto(candidate.text, candidate.basis?.parameters ?? {})),
    ...linked.map((name): [string, string | null] => [name, parameterNamed(candidate.values ?? {}, name) ?? null]),
  ];
}

/** Runs for every requirement at every ranking, so the usual case is told without a digest. */
function isInPlace({ versions }: State, passage: Passage): boolean {
  const now = versions.has(passage.id) ? versions.passage(passage.id) : undefined;
  return (now?.file === passage.file && now.heading === passage.heading) || versions.holds(passage);
}

/** Why a requirement is stale. Empty if it is not. */
export const changesUnder = (state: State, candidate: Candidate): Change[] =>
  candidate.status === "accepted" ? changesUnderRequirement(state, candidate) : [];

const changesUnderRequirement = cachedByCandidate((state: State, candidate: Candidate): Change[] => {
  const { basis, duplicates } = candidate;
  if (!basis) return [];
  const { versions } = state;
  const texts = new Map([...duplicates, basis].flatMap(({ controls }) => Object.entries(controls)));
  const traced = new Set(traceOf(state, candidate));
  const doubts = openFindings(state, candidate)
    .filter(raisesDoubt)
    .map((finding) => ({ summary: describeFinding(finding), before: "", after: "" }));
  return changesSince(
    {
      controls: [...texts].filter(([id]) => traced.has(id)),
      passages: citedPassages(state, candidate),
      parameters: signedValues(state, candidate),
    },
    {
      controlText: (id) => controlTextOf(state, id),
      replacement: (passage) =>
        isInPlace(state, passage) ? undefined : (versions.successor(passage.id)?.text ?? null),
      value: (name) => parameterNamed(parametersOf(state), name) ?? null,
    },
  ).concat(doubts);
});
