import { z } from "zod";
import { HALLUCINATIONS, type Hallucination, type Verdict } from "../domain/candidate.js";

const KINDS = Object.keys(HALLUCINATIONS) as Hallucination[];

/** How the merger and the critic are both asked to judge a candidate: under its control or, with none, on its merits. */
export const verdictInstruction = (
  underControl: boolean,
): string => `- reason: one sentence on whether ${underControl ? "the control asks for" : "the system needs"} this and the description supports it. How many writers agree is no evidence.
- hallucination: null if it is valid, otherwise its kind.
${KINDS.filter((kind) => underControl || kind !== "template-drift")
  .map((kind) => `  ${kind}: ${HALLUCINATIONS[kind]}.`)
  .join("\n")}
- validity: from 0 to 1, the chance that an expert would keep it ${underControl ? "under this control" : "in this system's specification"}.`;

export const verdictShape = {
  reason: z.string().max(400),
  hallucination: z.enum(KINDS).nullable(),
  validity: z.number(),
};

/** Undefined when the validity is off the scale, since then nobody knows what the model meant by it. */
export function verdictOf(
  { reason, hallucination, validity }: z.infer<z.ZodObject<typeof verdictShape>>,
  by: string,
): Verdict | undefined {
  if (validity < 0 || validity > 1) return undefined;
  return { by, validity, reason: reason.trim(), hallucination: hallucination ?? undefined };
}
