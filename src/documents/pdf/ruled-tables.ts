import { groupBy } from "../../domain/collections.js";
import { type Box, boxAt, centreOf, clustersOf, contains, heightOf, widthOf } from "../boxes.js";
import { wrapped } from "../broken-words.js";
import { type Fragment, linesOf } from "./lines.js";
import type { Shape } from "./paint.js";

/** In points: the thickest rule, and the widest gap between two that meet. */
export const RULE = 3;
/** A finer grid is a chart's, or a pattern. */
const MOST_CELLS = 5000;

/** A rule of a table, which a PDF may draw in many pieces. */
interface Rule {
  at: number;
  pieces: Box[];
}

export interface Grid {
  box: Box;
  /** From the left, and from the top. */
  uprights: Rule[];
  levels: Rule[];
}

/** The tables that a page draws with lines. */
export function gridsOf(shapes: Shape[]): Grid[] {
  const thin = shapes.filter(
    (shape) => !shape.image && shape.isSquare && Math.min(widthOf(shape), heightOf(shape)) < RULE,
  );
  return clustersOf(thin, RULE).flatMap(({ box, items }) => {
    const uprights = rulesOf(
      items.filter((item) => heightOf(item) > RULE),
      "x0",
      heightOf,
    );
    const levels = rulesOf(
      items.filter((item) => widthOf(item) > RULE),
      "y0",
      widthOf,
    ).reverse();
    const runs = (rule: Rule | undefined, length: (box: Box) => number): boolean =>
      (rule?.pieces.reduce((sum, piece) => sum + length(piece), 0) ?? 0) > 0.8 * length(box);
    const isFramed = [0, -1].every((end) => runs(uprights.at(end), heightOf) && runs(levels.at(end), widthOf));
    const isGrid = uprights.length > 2 && levels.length > 1 && uprights.length * levels.length < MOST_CELLS;
    return isFramed && isGrid ? [{ box, uprights, levels }] : [];
  });
}

function rulesOf(pieces: Box[], axis: "x0" | "y0", length: (box: Box) => number): Rule[] {
  const rules: Rule[] = [];
  for (const piece of pieces.filter((one) => length(one) > 0).sort((a, b) => a[axis] - b[axis])) {
    const last = rules.at(-1);
    if (last && piece[axis] - last.at < RULE) last.pieces.push(piece);
    else rules.push({ at: piece[axis], pieces: [piece] });
  }
  return rules;
}

export const isInGrid = ({ box }: Grid, { x, y }: Fragment): boolean => contains(box, boxAt(x + 1, y + 1));

/** A cell is all the text between its rules, however it wraps. One that spans rows is repeated in each. */
export function rowsOf({ uprights, levels }: Grid, fragments: Fragment[]): { y: number; cells: string[] }[] {
  const middle = (rules: Rule[], index: number): number => ((rules[index]?.at ?? 0) + (rules[index + 1]?.at ?? 0)) / 2;
  const topOf = (row: number, column: number): number => {
    const x = middle(uprights, column);
    return Math.max(
      0,
      levels.findLastIndex(({ pieces }, at) => at <= row && pieces.some(({ x0, x1 }) => x0 <= x && x <= x1)),
    );
  };
  const texts = groupBy(fragments, ({ x, y, size }) => {
    const centre = centreOf(boxAt(x, y, 2, size / 2));
    const row = levels.findLastIndex(({ at }) => at > centre.y0);
    const column = uprights.findLastIndex(
      ({ at, pieces }) => at < centre.x0 && pieces.some(({ y0, y1 }) => y0 <= centre.y0 && centre.y0 <= y1),
    );
    const within = Math.min(Math.max(0, column), uprights.length - 2);
    return `${topOf(Math.min(row, levels.length - 2), within)} ${within}`;
  });
  const textAt = (row: number, column: number): string =>
    linesOf(texts.get(`${topOf(row, column)} ${column}`) ?? [])
      .map(({ stretches }) => stretches.map(({ text }) => text).join(" "))
      .reduce(wrapped, "");
  return levels
    .slice(1)
    .map((_, row) => ({ y: middle(levels, row), cells: uprights.slice(1).map((_, column) => textAt(row, column)) }))
    .filter(({ cells }) => cells.some(Boolean));
}
