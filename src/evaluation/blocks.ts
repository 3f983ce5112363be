import { countLabels } from "../fusion/tally.js";
import { sum } from "../stats/descriptive.js";
import { denseRanks } from "../stats/ranks.js";

/** Valid and hallucinated candidates, counted per pattern or per block. */
export interface Counts {
  valid: Int32Array;
  hallucinated: Int32Array;
}

/** A ranking with its ties kept: a count for each block of equal score, best first. A block may be empty. */
export type Blocks = Counts;

export interface Classes {
  valid: number;
  hallucinated: number;
}

export const classesOf = ({ valid, hallucinated }: Counts): Classes => ({
  valid: sum(valid),
  hallucinated: sum(hallucinated),
});

/** Adds up the counts that share a place. */
export function pool(counts: Counts, places: Int32Array, length: number): Blocks {
  const valid = new Int32Array(length);
  const hallucinated = new Int32Array(length);
  for (let at = 0; at < places.length; at++) {
    const place = places[at] ?? 0;
    valid[place] = (valid[place] ?? 0) + (counts.valid[at] ?? 0);
    hallucinated[place] = (hallucinated[place] ?? 0) + (counts.hallucinated[at] ?? 0);
  }
  return { valid, hallucinated };
}

export function blocksOfPatterns(scores: Float64Array, counts: Counts): Blocks {
  const { ranks, count } = denseRanks(scores);
  return pool(counts, ranks, count);
}

/** Unlabelled candidates are left out. */
export function blocksOfCandidates(scores: Float64Array, labels: Int8Array): Blocks {
  const { ranks, count } = denseRanks(scores);
  const { valid, hallucinated } = countLabels(labels, ranks, count);
  return { valid, hallucinated };
}
