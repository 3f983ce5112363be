import { dot, meanVector, type Vector } from "../text/vectors.js";

/** Comparing every pair within blocks of this size keeps the work in step with the input. */
const BLOCK_SIZE = 300;
const SAMPLE_SIZE = 100;
const ROUNDS = 3;

/** What sets one half of a sample apart from the other, by a few rounds of two-means. */
function dividingLine(vectors: Vector[]): Vector {
  const stride = Math.ceil(vectors.length / SAMPLE_SIZE);
  const sample = vectors.filter((_, at) => at % stride === 0);
  let line: Vector = sample[0] ?? new Map();
  for (let round = 0; round < ROUNDS; round++) {
    const sides = sample.map((vector) => dot(vector, line));
    const middle = sides.reduce((sum, side) => sum + side, 0) / sides.length;
    line = meanVector(sample.filter((_, at) => (sides[at] ?? 0) > middle));
    for (const [stem, weight] of meanVector(sample.filter((_, at) => (sides[at] ?? 0) <= middle))) {
      line.set(stem, (line.get(stem) ?? 0) - weight);
    }
  }
  return line;
}

/** Halves the items until each part is small, cutting where the gap is widest so that similar ones stay together. */
export function blocksOf<Item extends { vector: Vector }>(items: Item[]): Item[][] {
  if (items.length <= BLOCK_SIZE) return [items];
  const line = dividingLine(items.map(({ vector }) => vector));
  const placed = items.map((item) => ({ item, side: dot(item.vector, line) })).sort((a, b) => a.side - b.side);
  const gapBefore = (at: number): number => (placed[at]?.side ?? 0) - (placed[at - 1]?.side ?? 0);
  let cut = items.length >> 1;
  for (let at = items.length >> 2; at < items.length * 0.75; at++) if (gapBefore(at) > gapBefore(cut)) cut = at;
  return [placed.slice(0, cut), placed.slice(cut)].flatMap((half) => blocksOf(half.map(({ item }) => item)));
}
