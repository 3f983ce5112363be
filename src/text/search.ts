import { groupBy, sumOf, unique } from "../domain/collections.js";
import { contentWords } from "./words.js";

const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.75;

/** Scores each text against a query by BM25 (Robertson and Zaragoza, 2009), with its usual constants. */
export function relevanceTo(texts: string[]): (query: string) => number[] {
  const documents = texts.map(contentWords);
  const meanLength = sumOf(documents, (words) => words.length) / documents.length;
  const postings = groupBy(
    documents.flatMap((words, index) =>
      Array.from(groupBy(words, String), ([word, { length: count }]) => {
        const damping = SATURATION * (1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * words.length) / meanLength);
        return { word, index, weight: count / (count + damping) };
      }),
    ),
    ({ word }) => word,
  );
  return (query) => {
    const scores = texts.map(() => 0);
    for (const word of unique(contentWords(query))) {
      const hits = postings.get(word) ?? [];
      const rarity = Math.log(1 + (texts.length - hits.length + 0.5) / (hits.length + 0.5));
      for (const { index, weight } of hits) scores[index] = (scores[index] ?? 0) + rarity * weight;
    }
    return scores;
  };
}
