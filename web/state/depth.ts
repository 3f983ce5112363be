import { isUnread } from "../../src/review/candidate.js";
import type { Row } from "../../src/server/api.js";
import type { Depth } from "./filters.js";

/** The unread rows that a depth folds away. `rows` are in the order that they would be read. */
export function beyondDepth(rows: Row[], { by, value }: Depth, scoreOf: (row: Row) => number): Set<Row> {
  if (by === "none") return new Set();
  const spent = new Map<string, number>();
  const spend = (row: Row): number => {
    const budget = by === "control" ? row.control : "";
    const total = (spent.get(budget) ?? 0) + 1;
    spent.set(budget, total);
    return total;
  };
  for (const row of rows) if (!isUnread(row) && row.origin !== "analyst" && row.origin !== "team") spend(row);
  const isBeyond = (row: Row): boolean =>
    row.section === "excluded" || (by === "score" ? scoreOf(row) < value : spend(row) > value);
  return new Set(rows.filter((row) => isUnread(row) && isBeyond(row)));
}

export interface Reach {
  toRead: number;
  /** Those with a candidate that is accepted or still to be read. */
  controls: number;
  /** The share of all yes votes that went to candidates within the depth. */
  votes: number;
}

/** What reading to the depth would cover. */
export function reachOf(rows: Row[], beyond: Set<Row>): Reach {
  const controls = new Set<string>();
  let [toRead, within, all] = [0, 0, 0];
  for (const row of rows) {
    all += row.support.yes;
    if (beyond.has(row)) continue;
    within += row.support.yes;
    if (isUnread(row)) toRead++;
    if (isUnread(row) || row.status === "accepted") for (const control of row.controls) controls.add(control);
  }
  return { toRead, controls: controls.size, votes: all === 0 ? 1 : within / all };
}
