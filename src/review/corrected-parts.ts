// Single parts of the system model as they stand. Checking a decision reads only these, since in a batch of
// corrections the whole model would be rebuilt for each.

import { groupBy, memoize, unique } from "../domain/collections.js";
import { nameKey, namesOf, type SystemModel } from "../domain/system-model.js";
import { correctionsOf, currentIds, keysOf, type ListName, type Parts } from "./corrections.js";
import type { State } from "./state.js";

export type Sources = Pick<State, "system" | "review">;

const placesIn = memoize((listed: { id: string }[]) => new Map(listed.map(({ id }, at) => [id, at])), new WeakMap());

const namesIn = memoize(({ elements, flows, threats, questions }: SystemModel) => {
  const parts = [...elements, ...flows, ...threats, ...questions];
  return groupBy(
    parts.flatMap((part) => keysOf(part).map((key) => ({ key, id: part.id }))),
    ({ key }) => key,
  );
}, new WeakMap());

export const listedPart = <List extends ListName>({ system }: Sources, list: List, id: string) =>
  system[list][placesIn(system[list]).get(id) ?? -1] as Parts[List] | undefined;

/** As it is listed or, if it is no longer or never was, as a correction keeps it. */
const uncorrected = <List extends ListName>(state: Sources, list: List, id: string): Parts[List] | undefined =>
  listedPart(state, list, id) ?? correctionsOf(state.review).parts[list].get(id)?.original;

/** The listed parts come first, and then those that only a correction keeps. */
export function inOrder({ system, review }: Sources, list: ListName, ids: string[]): string[] {
  const placeOf = (id: string): number =>
    placesIn(system[list]).get(id) ?? system[list].length + (correctionsOf(review).order.get(id) ?? 0);
  return unique(ids).sort((a, b) => placeOf(a) - placeOf(b));
}

export function isPresent(state: Sources, list: ListName, id: string): boolean {
  const { removed, joined } = correctionsOf(state.review);
  return !removed.has(id) && !joined.has(id) && uncorrected(state, list, id) !== undefined;
}

const linksTo = (state: Sources, ids: string[]): string[] =>
  currentIds(state.review, ids).filter((id) => isPresent(state, "elements", id));

/** With its own corrections, and nothing of the elements that were joined to it. */
function ownElement({ review }: Sources, element: Parts["elements"]): Parts["elements"] {
  const { parts, zones } = correctionsOf(review);
  const changes = parts.elements.get(element.id)?.changes;
  const zone = zones.get(nameKey(element.zone)) ?? element.zone;
  const otherNames = changes?.otherNames ?? (changes?.name ? namesOf(element) : element.otherNames);
  return { ...element, zone, ...changes, otherNames };
}

const CORRECTED: { [List in ListName]: (state: Sources, part: Parts[List]) => Parts[List] | undefined } = {
  elements(state, original) {
    const element = ownElement(state, original);
    const others = inOrder(state, "elements", correctionsOf(state.review).absorbed.get(element.id) ?? [])
      .flatMap((id) => uncorrected(state, "elements", id) ?? [])
      .map((other) => ownElement(state, other));
    return {
      ...element,
      otherNames: unique([...element.otherNames, ...others.flatMap(namesOf)]).filter((name) => name !== element.name),
      passages: unique([element, ...others].flatMap(({ passages }) => passages)),
    };
  },
  flows(state, original) {
    const flow = { ...original, ...correctionsOf(state.review).parts.flows.get(original.id)?.changes };
    const [[from], [to]] = [linksTo(state, [flow.from]), linksTo(state, [flow.to])];
    const isBetweenJoined = from === to && flow.from !== flow.to;
    return from && to && !isBetweenJoined ? { ...flow, from, to } : undefined;
  },
  threats(state, original) {
    const threat = { ...original, ...correctionsOf(state.review).parts.threats.get(original.id)?.changes };
    return { ...threat, elements: linksTo(state, threat.elements) };
  },
  questions({ review }, question) {
    const answer = correctionsOf(review).answers.get(question.id)?.text;
    return answer ? { ...question, answer } : { ...question };
  },
};

/** Those of the parts that are still there, corrected and in the model's order. */
export const correctedParts = <List extends ListName>(state: Sources, list: List, ids: string[]): Parts[List][] =>
  inOrder(state, list, ids).flatMap((id) => {
    const part = isPresent(state, list, id) && uncorrected(state, list, id);
    return (part && CORRECTED[list](state, part)) || [];
  });

/** The parts that have ever had one of these as id, name, title or zone. */
export function partsEverCalled<List extends ListName>(state: Sources, list: List, ...names: string[]): Parts[List][] {
  const { called, joined } = correctionsOf(state.review);
  const listed = namesIn(state.system);
  const ids = names
    .map(nameKey)
    .flatMap((key) => [...(listed.get(key) ?? []).map(({ id }) => id), ...(called.get(key) ?? [])]);
  return correctedParts(
    state,
    list,
    ids.map((id) => joined.get(id) ?? id),
  );
}
