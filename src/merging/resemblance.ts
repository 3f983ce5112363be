import { overlap } from "../text/overlap.js";
import { conflicts } from "./conflict.js";

export interface Resemblance {
  index: number;
  similarity: number;
}

export interface WordingIndex {
  /** The indexed texts that resemble this one enough to point to it and sink, the most similar first. */
  resembling(text: string): Resemblance[];
}

export function indexWordings(texts: string[]): WordingIndex {
  return {
    resembling: (text) =>
      texts
        .map((other, index) => ({ index, similarity: overlap(text, other) }))
        .filter(({ index, similarity }) => similarity >= 0.7 && !conflicts(text, texts[index] ?? ""))
        .sort((a, b) => b.similarity - a.similarity),
  };
}
