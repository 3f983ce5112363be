import type { Row } from "../../src/server/api.js";

const wordsIn = (text: string): Set<string> => new Set(text.toLowerCase().match(/[\p{L}\d]{4,}/gu));

/** What being accepted, or under the same control, adds to the share of words in common. */
const HEAD_START = 0.15;

/** Orders a list so that what a row may duplicate comes first. It decides nothing, so a rough measure will do. */
export function mostSimilarFirst(rows: Row[], { text, control }: Row): Row[] {
  const own = wordsIn(text);
  const similarityOf = (row: Row): number => {
    const words = wordsIn(row.text);
    const common = [...words].filter((word) => own.has(word)).length;
    const starts = Number(row.control === control) + Number(row.status === "accepted");
    return common / (own.size + words.size - common || 1) + starts * HEAD_START;
  };
  return rows
    .map((row) => ({ row, similarity: similarityOf(row) }))
    .sort((a, b) => b.similarity - a.similarity)
    .map(({ row }) => row);
}
