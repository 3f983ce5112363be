import { mayDiffer, wordBag } from "./near-copy.js";
import { sameText } from "./same-text.js";
import { indexVectors, weighTexts } from "./vectors.js";

export interface Resemblance {
  index: number;
  similarity: number;
  /** The two differ in a few words or in a number, so the difference may be the point. */
  mayDiffer: boolean;
}

export interface WordingIndex {
  /** The indexed texts that resemble this one, the most similar first. */
  resembling(text: string): Resemblance[];
}

const LEAST_SIMILARITY = 0.6;

export function indexWordings(texts: string[]): WordingIndex {
  const { vectors, weigh } = weighTexts(texts.map((text) => ({ text })));
  const compare = indexVectors(vectors);
  return {
    resembling(text) {
      const own = wordBag(text);
      const found: Resemblance[] = [];
      compare(weigh({ text })).forEach((similarity, index) => {
        if (similarity < LEAST_SIMILARITY) return;
        const other = texts[index] ?? "";
        found.push({ index, similarity, mayDiffer: !sameText(text, other) && mayDiffer(own, wordBag(other)) });
      });
      return found.sort((a, b) => b.similarity - a.similarity);
    },
  };
}
