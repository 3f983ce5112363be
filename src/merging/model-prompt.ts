import { z } from "zod";
import { type Control, renderControl } from "../domain/catalog.js";
import { VERDICT_INSTRUCTION, verdictShape } from "./verdict.js";

const INSTRUCTIONS = `You are a security requirements engineer. Several writers drafted requirements for one control and the system described. Turn their drafts into a list of candidates for an analyst to review, so that the analyst reads nothing twice and misses nothing.

Grouping
- A candidate is one obligation on one kind of element. Kinds differ where an engineer would build or test them apart: staff, outside parties, machines and services, stored data, transmitted data, a separate application or device.
- Drafts that put the same obligation on the same kind of element belong together, whichever members of that kind they name, however general or specific they are, and whatever examples or purposes they add.
- A draft that only adds detail to an obligation, such as who carries it out, who is told, how it is done or how it is documented, goes with that obligation. The analyst sees such details as variants.
- A draft that spells out a distinct rule for one member, such as who may reach which data, belongs to the general candidate and also to a narrower one for that rule.
- Keep apart drafts that differ in a number or in their sense. Keep a draft that is not valid apart from those that are, since one verdict must hold for all of a candidate's drafts.
- Place each draft by its main point. Beyond that, it belongs to several candidates only if it states each as a requirement in its own right, not in a supporting clause. Every draft belongs to at least one.

For each candidate give
- drafts: the numbers of all its drafts.
- lead: the draft that states this candidate, and little else, most clearly. Prefer one that leads no other.
- joins: the label of a settled requirement, only if one is listed that plainly says the same; otherwise null.
- text: one "shall" sentence in the drafts' language that covers its drafts, names every element of its kind that they name, and adds nothing. Keep each [[blank]] as a blank.
${VERDICT_INSTRUCTION}

Answer in JSON only.`;

/** The bounds follow from the number of drafts, which is what stops a small model from looping. */
export const mergeSchema = (drafts: number) =>
  z.object({
    candidates: z
      .array(
        z.object({
          drafts: z.array(z.number()).max(drafts),
          lead: z.number(),
          joins: z.string().max(8).nullable(),
          text: z.string().max(900),
          ...verdictShape,
        }),
      )
      .max(2 * drafts),
  });

export type MergeReply = z.infer<ReturnType<typeof mergeSchema>>;

/** One per line and numbered from 1, so that no text can pose as another entry. */
export const numbered = (texts: string[], label = ""): string =>
  texts.map((text, index) => `${label}${index + 1}. ${text.replace(/\s+/g, " ")}\n`).join("");

export function mergePrompt({
  control,
  drafts,
  settled,
}: {
  control: Control;
  drafts: string[];
  settled: string[];
}): string {
  const known = settled.length === 0 ? "" : `<settled>\n${numbered(settled, "S")}</settled>\n`;
  return `${INSTRUCTIONS}\n\n${renderControl(control)}\n${known}<drafts>\n${numbered(drafts)}</drafts>`;
}
