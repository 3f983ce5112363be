import { z } from "zod";
import type { Verdict } from "../domain/candidate.js";
import { type Control, renderControl } from "../domain/catalog.js";
import { digest } from "../domain/digest.js";
import { tagged } from "../domain/prompt-text.js";
import { batchesOf, type Judge, replyTokens } from "./batches.js";
import { numbered } from "./model-prompt.js";
import { verdictInstruction, verdictOf, verdictShape } from "./verdict.js";

const instructions = (
  forControl: boolean,
): string => `You are a security expert, checking requirements that others wrote for ${forControl ? "one control and " : ""}the system described. Judge each on its own.

For each candidate give
- candidate: its number.
${verdictInstruction(forControl)}

Answer in JSON only.`;

/** A model's verdicts on the wordings of one control or of all, by wording. It sees no votes, and the order tells it nothing. */
export async function criticise(
  control: Control | undefined,
  wordings: string[],
  judge: Judge,
): Promise<Map<string, Verdict>> {
  const entries = [...new Set(wordings)]
    .map((text) => ({ text, key: digest(text) }))
    .sort((a, b) => (a.key < b.key ? -1 : 1));
  const verdicts = new Map<string, Verdict>();
  for (const batch of batchesOf(entries, judge)) {
    const texts = batch.map(({ text }) => text);
    const reply = await judge.model.ask({
      purpose: "critique",
      control: control?.id,
      prefix: judge.prefix,
      prompt: `${instructions(control !== undefined)}\n\n${control ? `${renderControl(control)}\n` : ""}${tagged("candidates", numbered(texts))}`,
      schema: z.object({ verdicts: z.array(z.object({ candidate: z.number(), ...verdictShape })).max(texts.length) }),
      maxOutputTokens: replyTokens(judge),
    });
    for (const judged of reply.verdicts) {
      const text = texts[judged.candidate - 1];
      const verdict = verdictOf(judged, judge.model.name);
      if (text !== undefined && verdict) verdicts.set(text, verdict);
    }
  }
  return verdicts;
}
