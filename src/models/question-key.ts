import { createHash } from "node:crypto";
import { digest } from "../domain/digest.js";
import type { Question } from "../domain/question.js";

/** Thousands of questions share a prefix, so the last few are remembered. */
const prefixDigests = new Map<string, string>();
const REMEMBERED = 16;

export function digestOfPrefix(prefix: string): string {
  let known = prefixDigests.get(prefix);
  if (known === undefined) {
    if (prefixDigests.size === REMEMBERED) prefixDigests.clear();
    known = digest(prefix);
    prefixDigests.set(prefix, known);
  }
  return known;
}

/**
 * What a reply is stored under. Stored projects hold these, so the recipe must not change. It leaves out the schema
 * and the room for the reply: a stored reply that still fits the schema is as good as a new one.
 */
export function questionKey(
  modelName: string,
  question: Omit<Question<unknown>, "schema" | "maxOutputTokens">,
): string {
  const { purpose, control, run, prefix, prompt, temperature, images = [] } = question;
  const imageDigests = images.map(({ bytes }) => createHash("sha256").update(bytes).digest("hex"));
  return digest(modelName, purpose, control, run, digestOfPrefix(prefix), prompt, temperature, ...imageDigests);
}
