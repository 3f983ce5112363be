import { groupBy } from "../../domain/collections.js";
import { around, type Box, boxAt, clustersOf, contains, heightOf, widthOf } from "../boxes.js";
import type { Fragment } from "./lines.js";
import type { Shape } from "./paint.js";
import { type Grid, RULE } from "./ruled-tables.js";

/** In points: no space between words is this wide. */
const GUTTER = 7;

/** The tables that have a line between their rows, but only space between their columns. */
export function bandedGridsOf(shapes: Shape[], fragments: Fragment[]): Grid[] {
  const pieces = shapes.filter((shape) => !shape.image && heightOf(shape) < RULE && widthOf(shape) > RULE);
  const rules = clustersOf(pieces, RULE)
    .map(({ box }) => box)
    .sort((a, b) => b.y0 - a.y0);
  const alike = groupBy(rules, ({ x0, x1 }) => `${Math.round(x0 / RULE)} ${Math.round(x1 / RULE)}`);
  return [...alike.values()].flatMap((levels) => {
    const tables: Box[][] = [[]];
    for (const rule of levels) {
      const above = tables.at(-1)?.at(-1);
      if (above && !isOneRow(around([above, rule]), fragments)) tables.push([]);
      tables.at(-1)?.push(rule);
    }
    return tables.filter(({ length }) => length > 2).flatMap((table) => gridOf(table, fragments));
  });
}

const wordsIn = (area: Box, fragments: Fragment[]): Box[] =>
  fragments
    .filter(({ text }) => text.trim())
    .map(({ x, y, width }) => boxAt(x, y, width))
    .filter((word) => contains(area, word));

const columnsOf = (words: Box[]): Box[] =>
  clustersOf(
    words.map((word) => ({ ...word, y0: 0, y1: 0 })),
    GUTTER,
  )
    .map(({ box }) => box)
    .sort((a, b) => a.x0 - b.x0);

/** One row is written cell by cell, and never returns to an earlier column. */
export function isOneRow(area: Box, fragments: Fragment[]): boolean {
  const words = wordsIn(area, fragments);
  const columns = columnsOf(words);
  const order = words.map(({ x0 }) => columns.findLastIndex((column) => column.x0 <= x0));
  return columns.length > 1 && order.every((column, index) => column >= (order[index - 1] ?? 0));
}

function gridOf(levels: Box[], fragments: Fragment[]): Grid[] {
  const box = around(levels);
  const [, ...later] = columnsOf(wordsIn(box, fragments));
  const uprights = [box.x0, ...later.map(({ x0 }) => x0 - 1), box.x1].map((at) => ({ at, pieces: [box] }));
  return later.length > 0 ? [{ box, uprights, levels: levels.map((rule) => ({ at: rule.y0, pieces: [rule] })) }] : [];
}
