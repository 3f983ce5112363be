import Flatbush from "flatbush";
import type { Box } from "./boxes.js";

/** Gives the items that lie within `gap` of a box, in their own order, without looking at the others. */
export function boxIndex<Item extends { box: Box }>(items: Item[]): (box: Box, gap?: number) => Item[] {
  if (items.length === 0) return () => [];
  const tree = new Flatbush(items.length);
  for (const { box } of items) tree.add(box.x0, box.y0, box.x1, box.y1);
  tree.finish();
  return ({ x0, y0, x1, y1 }, gap = 0) =>
    tree
      .search(x0 - gap, y0 - gap, x1 + gap, y1 + gap)
      .sort((a, b) => a - b)
      .map((index) => items[index] as Item);
}
