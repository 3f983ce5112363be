import { z } from "zod";
import type { Wording } from "../domain/decision.js";
import { tagged } from "../domain/prompt-text.js";
import { type Model, roughTokens } from "../domain/question.js";
import { wordingDoubts } from "../text/wording-doubts.js";

const TASKS = {
  testable: "Reword it as one requirement that a test could pass or fail. Give exactly one.",
  split: "Split it into requirements that each hold one obligation, and that together ask for all that it asks.",
};

export type RewordingAim = keyof typeof TASKS;

const RULES = `- Each says who or what shall do what, in one sentence, in the language of the original.
- Keep its meaning, its names and its numbers. Change no more words than you must, and add no obligation.
- Put something that can be checked in place of a vague term. Never invent a value: where one is needed, write a short name for it in double brackets, such as [[session time-out]]. Keep every name that is in double brackets already.
- Give each a title of a few words, and a verification: one test or inspection that shows whether it is met.

Answer in JSON only.`;

const part = z.object({ text: z.string().trim().min(1), title: z.string().trim(), verification: z.string().trim() });

const MOST_PARTS = 12;

/** A model's wordings in place of one. It is sent the wording alone, and nothing of the description. */
export async function reword(model: Model, wording: Wording, aim: RewordingAim): Promise<z.infer<typeof part>[]> {
  const queries = wordingDoubts(wording.text).map(({ message }) => message);
  const material = JSON.stringify({ ...wording, queries }, null, 1);
  const { wordings } = await model.ask({
    purpose: "reword",
    prefix: "You edit security requirements, so that they are unambiguous, singular and verifiable.",
    prompt: `${tagged("candidates", material)}\n\nAbove is a requirement, with any queries about its wording. ${TASKS[aim]}\n${RULES}`,
    schema: z.object({
      wordings: z
        .array(part)
        .min(1)
        .max(aim === "split" ? MOST_PARTS : 1),
    }),
    maxOutputTokens: 1000 + 4 * roughTokens(material),
  });
  return wordings;
}
