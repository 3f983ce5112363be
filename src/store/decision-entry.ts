import { z } from "zod";
import { DECISION_KINDS, type Decision, describeDecision, kindOf } from "../review/decision.js";
import { isReversal } from "../review/review.js";

const text = z.string();
const texts = z.array(text);
const values = z.record(text, text);
const wording = z.object({ text, title: text.nullable(), rationale: text.nullable(), verification: text.nullable() });
const newCandidate = z.object({ id: text, key: text, control: text, text, lead: text, statements: texts });

const signature = {
  key: text,
  number: z.int().nonnegative(),
  kind: z.enum(Object.keys(DECISION_KINDS)),
  by: text,
  actor: z.object({ kind: z.enum(["person", "agent"]) }),
  at: text,
  batch: text,
  subjects: texts,
};

/** What several kinds record, and a replay copies into candidates. */
const findings = z.object({
  decision: z.int(),
  candidate: text,
  requirement: text,
  wording,
  pinned: z.object({
    template: wording,
    values,
    scope: z.object({ controls: texts, elements: texts, threats: texts }),
  }),
  basis: z.object({
    controls: z.record(text, text.nullable()),
    passages: z.array(z.object({ id: text })),
    parameters: values,
  }),
  rewording: z.object({
    candidate: text,
    template: wording.partial(),
    before: wording,
    after: wording,
    values,
    reopens: z.object({ candidates: texts }),
  }),
  variants: z.array(newCandidate),
});

/** The kind's own code says what else it needs, so that no kind has its findings declared twice. */
function isWhole(entry: unknown): boolean {
  const decision = entry as Decision;
  try {
    describeDecision(decision);
    return (
      isReversal(decision) ||
      !kindOf(decision)
        .subjects(decision)
        .some((subject) => subject === undefined)
    );
  } catch {
    return false;
  }
}

/** An entry of the log, as it may be stored. */
export const decisionEntry = findings
  .partial()
  .extend(signature)
  .loose()
  .refine(isWhole, "required fields are missing");
