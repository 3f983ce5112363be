import type { Candidate } from "./candidate.js";
import type { State } from "./state.js";

interface Cache<Value> {
  /** The state that the values were worked out from, and the length of its log then. */
  state?: object;
  decisions: number;
  values: Map<Candidate, Value>;
}

/**
 * Keeps what is worked out from a candidate until a decision bears on it, since every ranking and status asks again
 * for all candidates and most decisions change one. `work` must read no other candidate, and its results are shared.
 */
export function cachedByCandidate<Sources extends Pick<State, "review">, Value>(
  work: (state: Sources, candidate: Candidate) => Value,
): (state: Sources, candidate: Candidate) => Value {
  const empty = (): Cache<Value> => ({ decisions: 0, values: new Map() });
  return (state, candidate) => {
    const { log, candidates } = state.review;
    const cache = state.review.stateOf(empty);
    if (cache.state !== state) Object.assign(cache, { state, decisions: log.length, values: new Map() });
    for (; cache.decisions < log.length; cache.decisions++) {
      for (const subject of log[cache.decisions]?.subjects ?? []) {
        const changed = candidates.get(subject);
        // A control, a parameter or a part of the system may bear on any candidate.
        if (changed) cache.values.delete(changed);
        else cache.values.clear();
      }
    }
    let value = cache.values.get(candidate);
    if (value === undefined) {
      value = work(state, candidate);
      cache.values.set(candidate, value);
    }
    return value;
  };
}
