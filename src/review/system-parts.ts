// Finding the parts of the system model that a request or a filter names.

import { ReqfuseError } from "../domain/errors.js";
import { type Element, elementNamed, nameKey, type Threat, threatNamed } from "../domain/system-model.js";
import { inOrder, listedPart, partsEverCalled, type Sources } from "./corrected-parts.js";
import { correctionsOf, type ListName, type Parts } from "./corrections.js";

export function found<Part>(part: Part | undefined, noun: string, given: string): Part {
  if (part) return part;
  throw new ReqfuseError(`The system model has no ${noun} "${given}".`, { code: "not-found" });
}

export const withId = <Part extends { id: string }>(parts: Part[], given: string): Part | undefined =>
  parts.find(({ id }) => nameKey(id) === nameKey(given));

export const partWithId = <List extends ListName>(state: Sources, list: List, given: string): Parts[List] | undefined =>
  withId(partsEverCalled(state, list, given), given);

export const findElement = (state: Sources, given: string): Element | undefined =>
  elementNamed(partsEverCalled(state, "elements", given), given);

export const findThreat = (state: Sources, given: string): Threat | undefined =>
  threatNamed(partsEverCalled(state, "threats", given), given);

/** By any of its names, its id, or the id of an element that was joined to it. */
export function requireElement(state: Sources, given: string): Element {
  const name = correctionsOf(state.review).joined.get(given.toUpperCase()) ?? given;
  return found(findElement(state, name), "element", given);
}

export const requireThreat = (state: Sources, given: string): Threat =>
  found(findThreat(state, given), "threat", given);

/** A part without its corrections. */
export function originalOf<List extends ListName>(state: Sources, list: List, part: Parts[List]): Parts[List] {
  return correctionsOf(state.review).parts[list].get(part.id)?.original ?? listedPart(state, list, part.id) ?? part;
}

/** The elements that a corrected flow or threat needs to outlive a redraft. Those that were added outlive it anyway. */
export const originalElements = (state: Sources, ids: string[]): Element[] =>
  inOrder(state, "elements", ids)
    .flatMap((id) => listedPart(state, "elements", id) ?? [])
    .map((element) => originalOf(state, "elements", element));

/** By series: every lower number is in use. */
const lowestFree = (): Map<string, number> => new Map();

/**
 * An id that no decision has named, even an undone one. What the analyst adds has a series of its own, such as EA1,
 * since a run may be numbering new parts at the same moment.
 */
export function unusedId({ review }: Sources, series: "EA" | "FA" | "TA" | "N"): string {
  const lowest = review.stateOf(lowestFree);
  let number = lowest.get(series) ?? 1;
  while (review.history.has(`${series}${number}`)) number++;
  lowest.set(series, number);
  return `${series}${number}`;
}

/** The fields that a request gives another value. Refuses a request that would change nothing. */
export function changesTo<Part extends { id: string }>(part: Part, given: Partial<Part>): Partial<Part> {
  const changes = Object.entries(given).filter(
    ([name, value]) => value !== undefined && JSON.stringify(value) !== JSON.stringify(part[name as keyof Part]),
  );
  if (changes.length === 0) throw new ReqfuseError(`That would change nothing in ${part.id}.`);
  return Object.fromEntries(changes) as Partial<Part>;
}

/** Such as "name to Gateway, zone to none". */
export const describeChanges = (changes: object): string =>
  Object.entries(changes)
    .map(([name, value]) => `${name.replace(/[A-Z]/, " $&").toLowerCase()} to ${[value].flat().join(", ") || "none"}`)
    .join("; ");
