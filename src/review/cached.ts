// Every ranking and status asks again about all candidates, and most decisions change one. So what is worked out from a
// candidate is kept until a decision bears on it. The work must read no other candidate, and its results are shared.

import { unique } from "../domain/collections.js";
import type { Candidate } from "./candidate.js";
import type { State } from "./state.js";

type Sources = Pick<State, "review">;

/** The state that a cache was filled from, and the length of its log then. */
interface Filled {
  state?: object;
  decisions: number;
}

const NONE: Candidate[] = [];

/** The candidates that have changed since the last call, or undefined if any may have. */
function catchUp(cache: Filled, state: Sources): Candidate[] | undefined {
  const { log, candidates } = state.review;
  if (cache.state === state && cache.decisions === log.length) return NONE;
  const subjects = cache.state === state ? log.slice(cache.decisions).flatMap(({ subjects }) => subjects) : undefined;
  Object.assign(cache, { state, decisions: log.length });
  const changed = subjects?.map((subject) => candidates.get(subject));
  // A control, a parameter or a part of the system may bear on any candidate.
  if (!changed?.every((candidate) => candidate !== undefined)) return undefined;
  // Duplicates follow their original when that is dismissed as a duplicate in turn.
  return unique(changed).flatMap((candidate) => [
    candidate,
    ...candidate.duplicates.flatMap(({ id }) => candidates.get(id) ?? []),
  ]);
}

export function cachedByCandidate<Given extends Sources, Value>(
  work: (state: Given, candidate: Candidate) => Value,
): (state: Given, candidate: Candidate) => Value {
  const empty = () => ({ decisions: 0, values: new Map<Candidate, Value>() });
  return (state, candidate) => {
    const cache = state.review.stateOf(empty);
    const changed = catchUp(cache, state);
    if (!changed) cache.values.clear();
    else for (const each of changed) cache.values.delete(each);
    let value = cache.values.get(candidate);
    if (value === undefined) {
      value = work(state, candidate);
      cache.values.set(candidate, value);
    }
    return value;
  };
}

/** The result gives a value for every candidate, in the order that they were made, without looking each one up. */
export function cachedForAll<Given extends Sources, Value>(
  work: (state: Given, candidate: Candidate) => Value,
): (state: Given) => Value[] {
  const empty = () => ({ decisions: 0, rows: new Map<string, number>(), values: [] as Value[] });
  return (state) => {
    const cache = state.review.stateOf(empty);
    const changed = catchUp(cache, state);
    if (!changed) Object.assign(cache, { rows: new Map(), values: [] });
    const { rows, values } = cache;
    for (const candidate of changed ?? []) {
      const row = rows.get(candidate.id);
      if (row !== undefined) values[row] = work(state, candidate);
    }
    for (const added of [...state.review.candidates.values()].slice(values.length))
      rows.set(added.id, values.push(work(state, added)) - 1);
    return [...values];
  };
}
