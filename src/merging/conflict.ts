import { overlap } from "../text/overlap.js";

const numbers = (text: string): string => (text.match(/\b\d+\b/g) ?? []).sort().join();
const negated = (text: string): boolean => /\b(?:not|never|no|nicht|keine?)\b|不/i.test(text);

/** Whether two texts have opposite meanings or different numbers. */
export function conflicts(a: string, b: string): boolean {
  if (numbers(a) && numbers(b) && numbers(a) !== numbers(b)) return true;
  return negated(a) !== negated(b) && overlap(a, b) > 0.85;
}
