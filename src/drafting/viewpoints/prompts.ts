import { z } from "zod";
import { PRIORITIES } from "../../domain/candidate.js";
import type { Viewpoint } from "../../domain/statement.js";
import { SEVERITY_SCALE } from "../system-model/prompts.js";
import type { Scope } from "./workload.js";

// A run's viewpoint sets its task. How a requirement is written is the same for all, so that their drafts can merge.

export const TASKS: Record<Viewpoint, string> = {
  system: `Write the security requirements for this system, as specific and as complete as you can. Take the system as a whole: go through every role, outside party, application, device, data store and link, and through what is particular to its technologies and its line of business. Include who is responsible, what is recorded, who is alerted, and what is reviewed.`,
  threats: `Work from the threats below, the worst first. For each, write what prevents it, what detects it and what recovers from it, where that is worth building. Use the defences that specialists in this system's technologies would expect, and close the ways round them.`,
  controls: `Work control by control. Say first for each what it protects in this system, if anything, and whether it applies. A control does not apply only if the system has nothing that it could protect. Then take each of its obligations through all the elements under <system>, and write what it demands of those that it concerns. A narrow control often needs one requirement, and a broad one needs one for each kind of element or each role.`,
  gaps: `The list below was drafted for this system. Add only what it lacks, and repeat nothing in other words. Look for elements, roles and flows that a rule should name and does not; for obligations of a control that nothing answers; for ways in which an attacker would get round the list; and for defences that specialists in these technologies would miss. If it lacks nothing that matters, add nothing.`,
};

export const SCOPES: Record<Scope, string> = {
  /** The user chose the catalogue, and must account for each of its controls. */
  chosen: `The controls below set the scope: answer each of them fully. Go beyond them only for a critical risk.`,
  /** The built-in catalogue is a checklist, and requirements may go beyond it. */
  open: `The controls below are only for tracing. Do not work from them: many requirements will fit none. Go for breadth before depth. First give one requirement for each different kind of defence that this system needs over its whole life, from its sources and its development to its operation and the response to incidents. Begin with the defences that are particular to its technologies and its line of business, as a specialist in them would list them. Only then add a second of any kind.`,
  /** The other controls have been drafted already. */
  only: `Write only what the controls below demand. Others have been answered already.`,
};

export const limitRule = (limit: number): string =>
  `The analyst has time for about ${limit} requirements from this task, and no more. Spend them on what matters most to this system. One requirement may answer several controls.`;

export const RULES = `For each requirement give
- text: one testable "shall" sentence of about 25 words in the description's language, with one obligation. Name the elements that it applies to, each by its name under <system>, and never only as "users" or "all components". Elements of one kind that get the same rule share a sentence. Where the rule differs by role or element, such as who may reach what, work it out from the description and give each its own sentence. Assume no component or role that the description lacks, and give no duty to a party that the system's owner cannot bind.
- title: a few words.
- rationale: one short sentence on why this system needs it.
- verification: the method (test, inspection, analysis or demonstration) and the condition for passing, in one short sentence.
- controls, elements, threats: the ids of those that it answers, the closest control first. Leave a list empty if none fits.
- passages: those that it rests on, such as "P4".
- severity, of going without it, and severityReason in a few words. ${SEVERITY_SCALE} Few requirements are critical.
- blanks: invent no number, period or algorithm. Only where the requirement needs one that nothing here gives, write a named blank such as [[session idle limit]], the same name for the same value, and list it here with a value that you suggest and the standard or reasoning that it comes from. Whatever can be worked out is no blank.

Requirements under <settled> are in the specification: do not repeat them. Those under <rejected> were turned down: learn from the reasons. Use the values under <parameters> by writing their names as blanks.`;

export const pageRule = (most: number): string =>
  `Write at most ${most} requirements now, the most important first. If the task needs more, set "more" to true and you will be asked again, with those that you have written under <written>. Answer in JSON only.`;

const ids = (most: number) => z.array(z.string().max(100)).max(most);

const requirementSchema = z.object({
  text: z.string().max(700),
  title: z.string().max(100),
  rationale: z.string().max(300),
  verification: z.string().max(400),
  controls: ids(6),
  elements: ids(15),
  threats: ids(6),
  passages: z.array(z.string().max(8)).max(6),
  severity: z.enum(PRIORITIES),
  severityReason: z.string().max(200),
  blanks: z
    .array(z.object({ name: z.string().max(80), value: z.string().max(120), source: z.string().max(200) }))
    .max(4),
});

export type DraftedRequirement = z.infer<typeof requirementSchema>;

const applicabilitySchema = z.object({ id: z.string().max(200), reason: z.string().max(300), applies: z.boolean() });

export type Applicability = z.infer<typeof applicabilitySchema>;

export interface Page {
  controls?: Applicability[];
  requirements: DraftedRequirement[];
  more: boolean;
}

/** The bounds are what stops a small model from looping. With `controls`, it first says whether that many apply. */
export function pageSchema(most: number, controls: number): z.ZodType<Page> {
  const shape = { requirements: z.array(requirementSchema).max(most), more: z.boolean() };
  return controls > 0 ? z.object({ controls: z.array(applicabilitySchema).max(controls), ...shape }) : z.object(shape);
}
