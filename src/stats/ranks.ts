import { distinct } from "./distinct.js";

function placeIn(ascending: Float64Array, value: number): number {
  let low = 0;
  for (let high = ascending.length - 1; low < high; ) {
    const middle = (low + high) >>> 1;
    if ((ascending[middle] ?? 0) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Ranks from 0, highest first. Equal numbers share a rank and none is skipped. Only the distinct ones are sorted. */
export function denseRanks(numbers: Float64Array): { ranks: Int32Array; count: number } {
  const { values, ids: ranks } = distinct(numbers);
  const ascending = new Float64Array(values).sort();
  const rankOf = values.map((value) => values.length - 1 - placeIn(ascending, value));
  for (let at = 0; at < ranks.length; at++) ranks[at] = rankOf[ranks[at] ?? 0] ?? 0;
  return { ranks, count: values.length };
}
