// What the analyst has changed in the system model. It is kept apart from the model, which each redraft replaces.

import { unique } from "../domain/collections.js";
import {
  type Element,
  type Flow,
  nameKey,
  type OpenQuestion,
  type ScopeNote,
  type SystemModel,
  type Threat,
} from "../domain/system-model.js";
import type { Review } from "./review.js";

export interface Parts {
  elements: Element;
  flows: Flow;
  threats: Threat;
  questions: OpenQuestion;
}

export type ListName = keyof Parts;

export interface Correction<Part> {
  /** As it was made or added. This stands in for it once a redraft no longer lists it. */
  original: Part;
  changes: Partial<Part>;
}

interface Corrections {
  /** By id. */
  parts: { [List in ListName]: Map<string, Correction<Parts[List]>> };
  /** By id: the order in which parts were first corrected. */
  order: Map<string, number>;
  /** By `nameKey`: the ids of the corrected parts that have ever had it as id, name, title or zone. */
  called: Map<string, Set<string>>;
  removed: Set<string>;
  /** From an element's id to that of the element that it was joined to. */
  joined: Map<string, string>;
  /** The reverse of `joined`. */
  absorbed: Map<string, string[]>;
  /** From a zone's `nameKey` to its new name, which is empty if it was removed. */
  zones: Map<string, string>;
  /** From a zone's `nameKey` to those of the zones that became it, directly or not. */
  formerZones: Map<string, string[]>;
  answers: Map<string, Omit<ScopeNote, "id">>;
  notes: Map<string, ScopeNote>;
  /** The last result of `systemModelOf`, and the model that it was for. */
  applied?: { made: SystemModel; corrected: SystemModel };
}

const noCorrections = (): Corrections => ({
  parts: { elements: new Map(), flows: new Map(), threats: new Map(), questions: new Map() },
  order: new Map(),
  called: new Map(),
  removed: new Set(),
  joined: new Map(),
  absorbed: new Map(),
  zones: new Map(),
  formerZones: new Map(),
  answers: new Map(),
  notes: new Map(),
});

export const correctionsOf = (review: Review): Corrections => review.stateOf(noCorrections);

/** For a decision that is about to change them. */
export const correctionsToChange = (review: Review): Corrections =>
  Object.assign(correctionsOf(review), { applied: undefined });

/** What a request may find a part by. */
export const keysOf = ({ id, name, title, zone, otherNames = [] }: Partial<Element & Threat>): string[] =>
  [id, name, title, zone, ...otherNames].flatMap((each) => (each ? nameKey(each) : []));

/** Adds to a part's earlier changes. With none, it only keeps the part through redrafts. */
export function correct<List extends ListName>(
  review: Review,
  list: List,
  { original, changes = {} }: { original: Parts[List]; changes?: Partial<Parts[List]> },
): void {
  const { parts, order, called } = correctionsToChange(review);
  const corrections: Map<string, Correction<Parts[List]>> = parts[list];
  corrections.set(original.id, { original, changes: { ...corrections.get(original.id)?.changes, ...changes } });
  if (!order.has(original.id)) order.set(original.id, order.size);
  for (const key of [...keysOf(original), ...keysOf(changes)])
    called.set(key, (called.get(key) ?? new Set<string>()).add(original.id));
}

/** Every part that a decision names, as it was before. */
export function originalsOf(review: Review): SystemModel {
  const { elements, flows, threats, questions } = correctionsOf(review).parts;
  const originals = <Part>(corrections: Map<string, Correction<Part>>): Part[] =>
    Array.from(corrections.values(), ({ original }) => original);
  return {
    elements: originals(elements),
    flows: originals(flows),
    threats: originals(threats),
    questions: originals(questions),
  };
}

/** Where links to these elements or threats lead now. */
export function currentIds(review: Review, ids: string[]): string[] {
  const { joined, removed } = correctionsOf(review);
  if (joined.size + removed.size === 0) return ids;
  return unique(ids.map((id) => joined.get(id) ?? id)).filter((id) => !removed.has(id));
}

export const scopeNotesOf = (review: Review): ScopeNote[] => [...correctionsOf(review).notes.values()];
