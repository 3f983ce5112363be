import { z } from "zod";
import { ACTIONS } from "../../domain/assessment.js";
import { rewordingSchema } from "../../domain/rewording-schema.js";
import { inventorySchema, threatsSchema } from "../system-model/prompts.js";

export const INSTRUCTIONS = `You are a security architect, keeping a specification true. The description above has just been changed as <change> shows. Work out what follows, in the description's language. A correction, a rephrasing, a date or a name in a byline has no consequence. One word, such as "not", or a passage that has moved under another heading, may have many.

- summary: one sentence on what has really changed, or that nothing of consequence has.
- findings: go through every entry under <list>, and not only those near the change, since an addition can contradict a requirement that rests on other passages. Give a finding for each entry that is marked with *, which cites a changed passage. Give one for any other only if the change makes it wrong, pointless or contradicted. An entry that is merely related, or that a new element will also have to meet, needs none.
  - entry: its number.
  - contradiction: what the description now says that violates it or cannot hold together with it; otherwise null.
  - action: "reword" if its obligation stands but its words no longer fit, as when a component is replaced; "retire" if what it protects or assumes is gone; "keep" if it is still right, also where it is the design that should give way.
  - reason: one sentence.
  - rewording: for "reword", the new text with as few changes as will do and every [[blank]] kept, and a title, rationale and verification that fit it; otherwise null.
- news: what the change adds or exposes that needs requirements of its own, which <list> lacks even when reworded, in a sentence or two. Null if nothing does.
- system: what changes in the model under <system>. List under elements only those that are new or different, and for a renamed or replaced one give the id that it had; under flows and threats only new ones; and under removed the ids of the elements, flows and threats that are gone.

Answer in JSON only.`;

const { elements, flows } = inventorySchema.shape;

export const changeSchema = (entries: number) =>
  z.object({
    summary: z.string().max(400),
    findings: z
      .array(
        z.object({
          entry: z.number(),
          contradiction: z.string().max(400).nullable(),
          action: z.enum(ACTIONS),
          reason: z.string().max(400),
          rewording: rewordingSchema,
        }),
      )
      .max(entries),
    news: z.string().max(800).nullable(),
    system: z.object({
      elements: z.array(elements.element.extend({ id: z.string().max(8).nullable() })).max(30),
      flows,
      threats: threatsSchema.shape.threats,
      removed: z.array(z.string().max(8)).max(60),
    }),
  });

export type ChangeReply = z.infer<ReturnType<typeof changeSchema>>;
