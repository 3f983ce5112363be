import { type Parameters, parameterNamed, usesValue, withoutBlanks } from "../domain/blanks.js";
import { groupBy, unique } from "../domain/collections.js";
import type { Grounds } from "../domain/decision.js";
import { type Passage, placeOf } from "../domain/description.js";
import type { Candidate } from "./candidate.js";
import { isCurrent, membersOf, type State } from "./state.js";

/** Something that has changed under an accepted requirement. */
export interface Change {
  summary: string;
  before: string;
  /** Null when it is gone. */
  after: string | null;
}

const REMOVED = "(no longer in the catalogue)";

/** A control's text, as grounds record it. */
export function controlTextOf({ controls }: State, id: string): string {
  const control = controls.get(id);
  return control && control.scope !== "removed" ? control.text : REMOVED;
}

/** What a candidate rests on: its lead's citations, and those of at least half of its members, in their latest edition. */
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
  const ids = candidate.status === "accepted" ? candidate.grounds?.passages : undefined;
  return (ids ?? citedIds(state, candidate)).flatMap((id) => state.versions.passage(id) ?? []);
}

const usedIn = (text: string, parameters: Parameters): Parameters =>
  Object.fromEntries(Object.entries(parameters).filter(([, value]) => usesValue(withoutBlanks(text), value)));

const controlsOf = (state: State, candidate: Candidate): Grounds["controls"] =>
  Object.fromEntries(
    [candidate, ...candidate.duplicates].map(({ control }) => [control, controlTextOf(state, control)]),
  );

/** The grounds that a candidate was drafted on and is shown with. If they have changed since, it is stale once accepted. */
export function groundsAsRead(state: State, candidate: Candidate, text = candidate.text): Grounds {
  return {
    controls: controlsOf(state, candidate),
    passages: citedPassages(state, candidate).map(({ id }) => id),
    parameters: usedIn(text, state.editions.get(candidate.control)?.parameters ?? {}),
  };
}

/** The grounds of a confirmed requirement: what its passages have become, and what the latest drafts cite. */
export function groundsRenewed(state: State, candidate: Candidate): Grounds {
  const cited = [...(candidate.grounds?.passages ?? []), ...citedIds(state, candidate)];
  return {
    controls: controlsOf(state, candidate),
    passages: unique(cited.flatMap((id) => state.versions.successor(id)?.id ?? [])),
    parameters: usedIn(candidate.text, state.parameters),
  };
}

/** Why a requirement is stale. Empty if it is not. */
export function changesUnder(state: State, { status, grounds, control, duplicates, text }: Candidate): Change[] {
  if (status !== "accepted" || !grounds) return [];
  const recorded = new Map(Object.entries(grounds.controls));
  const traced = new Map([[control, ""], ...duplicates.map((other) => [other.control, other.controlText] as const)]);
  const changes: Change[] = [];
  for (const [id, whenTraced] of traced) {
    const [before, now] = [recorded.get(id) ?? whenTraced, controlTextOf(state, id)];
    // A control that had no text, after an import without a catalogue, has not changed by getting one.
    if (!before || before === now) continue;
    if (now === REMOVED) changes.push({ summary: `Control ${id} is no longer in the catalogue`, before, after: null });
    else changes.push({ summary: `The text of control ${id} changed`, before, after: now });
  }
  for (const id of grounds.passages) {
    const passage = state.versions.has(id) ? undefined : state.versions.passage(id);
    if (!passage) continue;
    const after = state.versions.successor(id)?.text ?? null;
    const summary = `The cited passage in ${placeOf(passage)} ${after === null ? "was removed" : "changed"}`;
    changes.push({ summary, before: passage.text, after });
  }
  for (const [name, before] of Object.entries(usedIn(text, grounds.parameters))) {
    const after = parameterNamed(state.parameters, name) ?? null;
    if (after !== before)
      changes.push({ summary: `The parameter "${name}" ${after === null ? "was removed" : "changed"}`, before, after });
  }
  return changes;
}
