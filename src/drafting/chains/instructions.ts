import { z } from "zod";
import type { Parameters } from "../../domain/blanks.js";
import { tagged } from "../../domain/prompt-text.js";

// The three steps of drafting, each as its instruction and the shape of its answer. Both chains are built from them.
// The bounds in the schemas are what stops a small model from looping until it is cut off.

export const ROLE = "You are a security requirements engineer, adapting one control to the system described.";

export const APPLICABILITY = "Say what the control protects in this system, if anything, and then whether it applies.";

export const applicabilitySchema = z.object({ reason: z.string().max(600), applies: z.boolean() });

export const BINDINGS =
  "For each {placeholder} in the control (or each general term, if it has none), list the system's elements that it stands for, named as the description names them. Look through the whole description: people, outside parties, machines, data and networks.";

export const bindingsSchema = z
  .array(z.object({ placeholder: z.string().max(200), elements: z.array(z.string().max(120)).max(20) }))
  .max(12);

export const REQUIREMENTS = `Write the requirements that the control implies for those elements, in the description's language.
- Each is one testable "shall" sentence with one obligation. Elements of one kind that get the same rule share a sentence that names them.
- Ask for what this control asks, and nothing that belongs to another control or to a party outside the system.
- Name the system's own elements. Assume no component, role or technology that the description lacks.
- Invent no number, period or algorithm. Where one is needed and neither the description, the control nor the parameters give it, write a named blank such as [[session idle limit]].
- Give each a short title, a one-sentence reasoning, the passages that it rests on (such as "P4"), and a check that would verify it.`;

export const requirementsSchema = z
  .array(
    z.object({
      title: z.string().max(100),
      text: z.string().max(700),
      reasoning: z.string().max(400),
      passages: z.array(z.string().max(8)).max(6),
      verification: z.string().max(400),
    }),
  )
  .max(15)
  // A list of empty texts is a broken reply, and must not count as a vote against every candidate.
  .refine((drafts) => drafts.length === 0 || drafts.some(({ text }) => text.trim()));

export const IN_JSON = "Answer in JSON only.";

export function renderParameters(parameters: Parameters): string {
  const lines = Object.entries(parameters).map(([name, value]) => `- ${name}: ${value}`);
  return lines.length === 0 ? "" : `${tagged("parameters", lines.sort().join("\n"))}\n`;
}
