import { groupBy } from "../domain/collections.js";
import { displayOrder } from "../fusion/order.js";
import type { Vector } from "../text/vectors.js";

/** Comparing every pair within blocks of this size keeps the work in step with the input. */
const BLOCK_SIZE = 250;
/** Per stem, a vector meets only this many of its other holders. That is all of them when the stem is rare. */
const WINDOW = 32;
const NEIGHBOURS = 4;

interface Link {
  a: number;
  b: number;
  strength: number;
}

/** Each vector's links to a few earlier ones that share its rarer stems. */
function linksOf(vectors: Vector[]): Link[] {
  const recent = new Map<string, { holder: number; weight: number }[]>();
  const strengths = new Float64Array(vectors.length);
  return vectors.flatMap((vector, a) => {
    const met: number[] = [];
    for (const [stem, weight] of vector) {
      const holders = recent.get(stem) ?? [];
      for (const { holder, weight: theirs } of holders) {
        if (!strengths[holder]) met.push(holder);
        strengths[holder] = (strengths[holder] ?? 0) + weight * theirs;
      }
      if (holders.push({ holder: a, weight }) > WINDOW) holders.shift();
      recent.set(stem, holders);
    }
    const links = met.map((b) => ({ a, b, strength: strengths[b] ?? 0 }));
    for (const b of met) strengths[b] = 0;
    return links.sort((x, y) => y.strength - x.strength).slice(0, NEIGHBOURS);
  });
}

/** Parts the items into small blocks that keep similar ones together: the strongest links hold, until a block is full. */
export function blocksOf<Item extends { text: string; vector: Vector }>(given: Item[]): Item[][] {
  if (given.length <= BLOCK_SIZE) return [given];
  // In the order of their texts, an item would meet only those that begin as it does.
  const items = displayOrder(
    [],
    given.map(({ text }) => text),
  ).map((at) => given[at] as Item);
  const blocks = items.map((_, item) => [item]);
  for (const { a, b } of linksOf(items.map(({ vector }) => vector)).sort((x, y) => y.strength - x.strength)) {
    const [ours = [], theirs = []] = [blocks[a], blocks[b]];
    if (ours === theirs || ours.length + theirs.length > BLOCK_SIZE) continue;
    const united = ours.concat(theirs);
    for (const item of united) blocks[item] = united;
  }
  return Array.from(groupBy(items.entries(), ([at]) => blocks[at]).values(), (block) => block.map(([, item]) => item));
}
