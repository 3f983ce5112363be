import { indexVectors, weighTexts } from "../text/vectors.js";
import { clash, lazyClaim } from "./conflict.js";

export interface Resemblance {
  index: number;
  similarity: number;
}

export interface WordingIndex {
  /** The indexed texts that resemble this one enough to point to it and sink, the most similar first. */
  resembling(text: string): Resemblance[];
}

export const RESEMBLING = 0.6;

/** Only the benchmark varies the least similarity. */
export function indexWordings(texts: string[], { least = RESEMBLING } = {}): WordingIndex {
  const { vectors, weigh } = weighTexts(texts.map((text) => ({ text })));
  const compare = indexVectors(vectors);
  const claims = texts.map(lazyClaim);
  return {
    resembling(text) {
      const own = lazyClaim(text);
      const similarities = compare(weigh({ text }));
      const found: Resemblance[] = [];
      claims.forEach((claim, index) => {
        const similarity = similarities[index] ?? 0;
        if (similarity >= least && !clash(own(), claim(), { wary: true })) found.push({ index, similarity });
      });
      return found.sort((a, b) => b.similarity - a.similarity);
    },
  };
}
