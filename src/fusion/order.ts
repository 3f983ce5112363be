import { seededHash } from "../stats/random.js";

/**
 * Row numbers, best score first. Ties are ordered by a seeded hash of each row's key,
 * because ids and input order often give away how a table was made.
 */
export function displayOrder(
  scores: ArrayLike<number>,
  keys: readonly string[],
  { seed = 0 }: { seed?: number } = {},
): number[] {
  const hashes = new Uint32Array(keys.map((key) => seededHash(key, seed)));
  const rehash = (row: number): number => seededHash(keys[row] ?? "", seed + 1);
  return keys
    .map((_, row) => row)
    .sort(
      (a, b) => (scores[b] ?? 0) - (scores[a] ?? 0) || (hashes[a] ?? 0) - (hashes[b] ?? 0) || rehash(a) - rehash(b),
    );
}
