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

/** What a candidate rests on: its lead's citations, and those of at least half of its members. */
function citedIds(state: State, candidate: Candidate): string[] {
  const members = membersOf(state, candidate);
  const current = members.filter((statement) => isCurrent(state, statement));
  const voters = current.length > 0 ? current : members;
  const citations = groupBy(
    voters.flatMap(({ passages = [] }) => passages),
    String,
  );
  const shared = [...citations].filter(([, { length }]) => 2 * length >= voters.length).map(([id]) => id);
  return unique([...(state.statements.get(candidate.lead ?? "")?.passages ?? []), ...shared]);
}

/** For a requirement, the passages as they were when it was accepted or confirmed. */
export function citedPassages(state: State, candidate: Candidate): Passage[] {
  const ids = candidate.status === "accepted" ? candidate.grounds?.passages : undefined;
  return (ids ?? citedIds(state, candidate)).flatMap((id) => state.versions.passage(id) ?? []);
}

/** The grounds of a requirement that is accepted or confirmed now. An edited passage stands for its earlier self. */
export function groundsOf(state: State, candidate: Candidate): Grounds {
  const controls = [candidate, ...candidate.duplicates].map(({ control }) => [control, controlTextOf(state, control)]);
  const passages = citedPassages(state, candidate).flatMap(({ id }) => state.versions.successor(id)?.id ?? []);
  return { controls: Object.fromEntries(controls), passages: unique(passages) };
}

/** Why a requirement is stale. Empty if it is not. */
export function changesUnder(state: State, { status, grounds, control, duplicates }: Candidate): Change[] {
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
  return changes;
}
