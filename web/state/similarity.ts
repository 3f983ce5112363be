import type { Row } from "../../src/server/api.js";
import { overlap } from "../../src/text/overlap.js";

/** What being accepted, or under the same control, adds to the share of words in common. */
const HEAD_START = 0.15;

/** Orders a list so that what a row may duplicate comes first. It decides nothing, so a rough measure will do. */
export function mostSimilarFirst(rows: Row[], { text, control }: Row): Row[] {
  const headStarts = (row: Row): number => Number(row.control === control) + Number(row.status === "accepted");
  return rows
    .map((row) => ({ row, similarity: overlap(text, row.text) + headStarts(row) * HEAD_START }))
    .sort((a, b) => b.similarity - a.similarity)
    .map(({ row }) => row);
}
