// Finding the parts of the system model that a request or a filter names.

import { memoize } from "../domain/collections.js";
import { ReqfuseError } from "../domain/errors.js";
import { type Element, ElementIndex, nameKey, type Threat, threatNamed } from "../domain/system-model.js";
import { correctionsOf, type ListName, type Parts } from "./corrections.js";
import type { State } from "./state.js";
import { systemModelOf } from "./system-model.js";

type Sources = Pick<State, "system" | "review">;

export function found<Part>(part: Part | undefined, noun: string, given: string): Part {
  if (part) return part;
  throw new ReqfuseError(`The system model has no ${noun} "${given}".`, { code: "not-found" });
}

export const withId = <Part extends { id: string }>(parts: Part[], given: string): Part | undefined =>
  parts.find(({ id }) => nameKey(id) === nameKey(given));

const indexOf = memoize((elements: Element[]) => new ElementIndex(elements), new WeakMap());

/** By any of its names, its id, or the id of an element that was joined to it. */
export function requireElement(state: Sources, given: string): Element {
  const name = correctionsOf(state.review).joined.get(given.toUpperCase()) ?? given;
  return found(indexOf(systemModelOf(state).elements).find(name), "element", given);
}

export const requireThreat = (state: Sources, given: string): Threat =>
  found(threatNamed(systemModelOf(state).threats, given), "threat", given);

/** A part without its corrections. */
export function originalOf<List extends ListName>(state: Sources, list: List, part: Parts[List]): Parts[List] {
  const made = state.system[list] as Parts[List][];
  return correctionsOf(state.review).parts[list].get(part.id)?.original ?? withId(made, part.id) ?? part;
}

/** The elements that a corrected flow or threat needs to outlive a redraft. Those that were added outlive it anyway. */
export const originalElements = (state: Sources, ids: string[]): Element[] =>
  state.system.elements.filter(({ id }) => ids.includes(id)).map((element) => originalOf(state, "elements", element));

/**
 * An id that no decision has named, even an undone one. What the analyst adds has a series of its own, such as EA1,
 * since a run may be numbering new parts at the same moment.
 */
export function unusedId({ review }: Sources, series: "EA" | "FA" | "TA" | "N"): string {
  let number = 1;
  while (review.history.has(`${series}${number}`)) number++;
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
