import { contentWords } from "./words.js";

export function overlap(a: string, b: string): number {
  const first = new Set(contentWords(a));
  const second = new Set(contentWords(b));
  return [...first].filter((stem) => second.has(stem)).length / Math.sqrt(first.size * second.size || 1);
}
