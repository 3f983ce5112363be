import { printTable } from "../support/measure.js";
import { SHAPES } from "./workload.js";

/** What each piece of work cost on one shape, and anything else to say of it. A refusal has no cost. */
export type Column = Map<string, { cost?: number; note?: string }>;

/** The shapes, by their place in `SHAPES`, of which the second is ten times the first. */
const STEPS = [
  [0, 1],
  [1, 2],
  [0, 3],
  [3, 4],
] as const;

/** A column for each shape, and the most that ten times the input multiplied the cost by. */
export function printByShape(title: string, columns: Column[]): void {
  const rows = [...(columns[0]?.keys() ?? [])].map((name) => {
    const cells = columns.map((column) => column.get(name) ?? {});
    const growth = STEPS.map(([from, to]) => (cells[to]?.cost ?? 0) / (cells[from]?.cost ?? Infinity));
    const shown = cells.map(({ cost, note }) => [cost?.toFixed(cost < 10 ? 1 : 0), note].filter(Boolean).join(", "));
    return [name, ...shown, `${Math.max(...growth).toFixed(1)}×`];
  });
  printTable(title, ["", ...Object.keys(SHAPES), "worst growth"], rows);
}
