import { z } from "zod";
import { type Control, renderControl } from "../domain/catalog.js";
import { tagged } from "../domain/prompt-text.js";
import { rewordingSchema } from "../domain/rewording-schema.js";
import { verdictInstruction, verdictShape } from "./verdict.js";

const instructions = (
  underControls: boolean,
): string => `You are a security requirements engineer. Several writers drafted requirements for the system described. Turn their drafts into a list of candidates for an analyst to review, so that the analyst reads nothing twice and misses nothing.

Grouping
- Make as few candidates as will state everything. A candidate is one obligation, in about 25 words, on the elements that it names.
- Drafts that put the same obligation on elements of one kind belong together, whichever of those elements they name, however general or specific they are, and whatever examples or purposes they add. Kinds differ where an engineer would build or test them apart: staff, outside parties, machines and services, stored data, transmitted data. A draft that only adds a detail, such as who does it or who is told, goes with that obligation.
- Keep apart drafts that differ in a number, a direction, an actor or their sense, and those that spell out a rule of their own for one element or role. Keep a draft that is not valid apart from those that are, since one verdict must hold for all of a candidate's drafts.
- One value has one [[blank]] name throughout. Where drafts name it differently, use the name that a settled requirement has, or else the commonest.
- Every draft belongs to at least one candidate. Do not take a draft apart, or make a candidate of a side clause. List a draft under several only if it states each of them in its own right.

For each candidate give
- drafts: all its drafts, each with its number and with "stated": true if your candidates together state all that the draft demands, including every element, actor, condition and value, though not its examples or purposes. A draft with false is shown to the analyst separately.
- lead: the draft that states this candidate, and little else, most clearly.
- joins: the label of a settled requirement, only if one is listed that already demands all of this candidate; otherwise null.
- rewording: null if it joins one, or if the lead will do as it stands and is short. Otherwise a text, which is one "shall" sentence of at most 30 words in the drafts' language that adds nothing and keeps each [[blank]]. It names the elements one by one where that fits, and else by a kind or zone that plainly is just those. With it go a short title, a one-sentence rationale, and a verification that gives the method and the pass condition for that text.
${verdictInstruction(underControls)}

Answer in JSON only.`;

/** The bounds follow from the number of drafts, which is what stops a small model from looping. */
export const mergeSchema = (drafts: number) =>
  z.object({
    candidates: z
      .array(
        z.object({
          drafts: z.array(z.object({ number: z.number(), stated: z.boolean() })).max(drafts),
          lead: z.number(),
          joins: z.string().max(8).nullable(),
          rewording: rewordingSchema,
          ...verdictShape,
        }),
      )
      .max(2 * drafts),
  });

export type MergeReply = z.infer<ReturnType<typeof mergeSchema>>;

/** One per line and numbered from 1, so that no text can pose as another entry. */
export const numbered = (texts: string[], label = ""): string =>
  texts.map((text, index) => `${label}${index + 1}. ${text.replace(/\s+/g, " ")}`).join("\n");

export function mergePrompt(task: { controls: Control[]; drafts: string[]; settled: string[] }): string {
  return [
    `${instructions(task.controls.length > 0)}\n`,
    ...task.controls.map(renderControl),
    ...(task.settled.length > 0 ? [tagged("settled", numbered(task.settled, "S"))] : []),
    tagged("drafts", numbered(task.drafts)),
  ].join("\n");
}
