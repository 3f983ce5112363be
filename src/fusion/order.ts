import { seededHash } from "../stats/random.js";
import { denseRanks } from "../stats/ranks.js";

/** A key's place among its ties, from 0 to 2⁵³: two seeded hashes, the second for when the first ones are equal. */
export const lotOf = (key: string, seed = 0): number =>
  seededHash(key, seed) * 2 ** 21 + (seededHash(key, seed + 1) >>> 11);

/** Row numbers, the lowest lot first. Given the result for nearly the same lots, it has little left to sort. */
export function orderByLot(lots: readonly number[], earlier: number[] = []): number[] {
  const rows = earlier.length > lots.length ? [] : earlier.slice();
  while (rows.length < lots.length) rows.push(rows.length);
  return rows.sort((a, b) => (lots[a] ?? 0) - (lots[b] ?? 0) || a - b);
}

/** A counting sort of rows by their group, from 0 to `count` − 1. Those of one group keep their order. */
export function orderByGroup(rows: number[], groups: ArrayLike<number>, count: number): number[] {
  const next = new Int32Array(count + 1);
  for (let row = 0; row < rows.length; row++) next[(groups[row] ?? 0) + 1] = (next[(groups[row] ?? 0) + 1] ?? 0) + 1;
  for (let group = 0; group < count; group++) next[group + 1] = (next[group + 1] ?? 0) + (next[group] ?? 0);
  const sorted = rows.slice();
  for (const row of rows) {
    const group = groups[row] ?? 0;
    sorted[next[group] ?? 0] = row;
    next[group] = (next[group] ?? 0) + 1;
  }
  return sorted;
}

/** The rows, best score first. Those with equal scores keep their order. */
export function orderByScore(rows: number[], scores: Float64Array): number[] {
  const { ranks, count } = denseRanks(scores);
  return orderByGroup(rows, ranks, count);
}

/**
 * Row numbers, best score first. Ties are ordered by a seeded hash of each row's key,
 * because ids and input order often give away how a table was made.
 */
export function displayOrder(scores: ArrayLike<number>, keys: readonly string[], { seed = 0 } = {}): number[] {
  const lots = keys.map((key) => lotOf(key, seed));
  return orderByScore(orderByLot(lots), new Float64Array(keys.map((_, row) => scores[row] ?? 0)));
}
