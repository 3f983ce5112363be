import type { ElkNode } from "elkjs";
import { chunksOf } from "../domain/collections.js";
import type { Element } from "../domain/system-model.js";
import { type ElementBox, NAME_SIZE } from "./geometry.js";
import { wrap } from "./wrap.js";

const NODE = { width: 140, height: 56 };
const GAP = 14;

/** Elements that are placed as one rectangle. */
interface Block extends ElkNode {
  rows: Element[][];
}

/** Elements without flows would stretch the diagram by one place each, so they stand together in a grid. */
export function blocksOf(members: Element[], linked: Set<string>): Block[] {
  const loose = members.filter(({ id }) => !linked.has(id));
  const grids = members.filter(({ id }) => linked.has(id)).map((member) => [[member]]);
  if (loose.length > 0) grids.push(chunksOf(loose, Math.floor(Math.sqrt(loose.length))));
  return grids.map((rows) => ({
    id: `element ${rows[0]?.[0]?.id}`,
    width: (rows[0]?.length ?? 0) * (NODE.width + GAP) - GAP,
    height: rows.length * (NODE.height + GAP) - GAP,
    rows,
  }));
}

export const nodesIn = ({ x = 0, y = 0, rows }: Block): ElementBox[] =>
  rows.flatMap((row, down) =>
    row.map((element, across) => ({
      ...NODE,
      x: x + across * (NODE.width + GAP),
      y: y + down * (NODE.height + GAP),
      element,
      lines: wrap(element.name, { size: NAME_SIZE, width: NODE.width - 16, maxLines: 3 }),
    })),
  );
