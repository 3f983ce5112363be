import { contentWords } from "./words.js";

/** The cosine of two texts' sets of content words, from 0 to 1. */
export function overlap(a: string, b: string): number {
  const first = new Set(contentWords(a));
  const second = new Set(contentWords(b));
  return [...first].filter((stem) => second.has(stem)).length / Math.sqrt(first.size * second.size || 1);
}
