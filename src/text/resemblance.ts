import { memoize } from "../domain/collections.js";
import { mayDiffer, wordBag } from "./near-copy.js";
import { sameText } from "./same-text.js";
import { indexNeighbours } from "./vector-index.js";
import { weighTexts } from "./vectors.js";

export interface Resemblance {
  index: number;
  similarity: number;
}

export interface WordingIndex {
  /** The indexed texts that resemble this one, the most similar first. */
  resembling(text: string): Resemblance[];
  /** Whether two texts differ in a few words or in a number, so that the difference may be the point. */
  mayDiffer(a: string, b: string): boolean;
}

const LEAST_SIMILARITY = 0.6;

export function indexWordings(texts: string[]): WordingIndex {
  const { vectors, weigh } = weighTexts(texts.map((text) => ({ text })));
  const neighboursOf = indexNeighbours(vectors, LEAST_SIMILARITY);
  const indexed = new Map(texts.map((text, index) => [text, vectors[index]]));
  const bagOf = memoize(wordBag);
  return {
    resembling: (text) =>
      neighboursOf(indexed.get(text) ?? weigh({ text })).sort(
        (a, b) => b.similarity - a.similarity || a.index - b.index,
      ),
    mayDiffer: (a, b) => !sameText(a, b) && mayDiffer(bagOf(a), bagOf(b)),
  };
}
