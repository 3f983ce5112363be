// All that an agent is told. A field that is not here does not leave the project.

import { z } from "zod";
import { SUGGESTION_STATUSES, SUGGESTION_TYPES } from "../domain/agent-suggestion.js";
import { IMPLEMENTATIONS, PRIORITIES } from "../domain/candidate.js";
import { EVIDENCE_RESULTS } from "../domain/evidence.js";
import { ELEMENT_KINDS } from "../domain/system-model.js";

const text = z.string();
const named = z.object({ id: text, name: text });
const requirementIds = z.array(text).describe("The ids of its accepted requirements");

export const requirementSummary = z.object({
  id: text,
  title: text.nullable(),
  text,
  priority: z.enum(PRIORITIES).nullable(),
  elements: z.array(named),
  stale: z
    .boolean()
    .describe("The design or a control changed after it was accepted, and no person has confirmed it since"),
  blanks: z.array(text).describe("The [[parameters]] in it that have no value yet. Do not guess them"),
  inheritedFrom: text.optional().describe("A shared platform that meets it, so that this system need not"),
});

export const requirementDetail = requirementSummary.extend({
  rationale: text.nullable(),
  verification: text.nullable().describe("How to test it"),
  threats: z.array(named),
  controls: z.array(text),
  notes: z.array(text).describe("Notes that are published in the specification"),
  implementation: z.enum(IMPLEMENTATIONS).nullable(),
  verificationStatus: z.enum(["verified", "failed", "outdated", "unverified"]),
  evidence: z
    .array(z.object({ result: z.enum(EVIDENCE_RESULTS), test: text.nullable(), link: text.nullable() }))
    .describe("For its current wording"),
  issue: z.object({ key: text, status: text.nullable() }).nullable().describe("In Jira"),
  passages: z
    .array(z.object({ place: text, text }))
    .optional()
    .describe("The passages of the description that it cites. Absent unless the server shares passages"),
});

export const elementSchema = named.extend({
  otherNames: z.array(text),
  kind: z.enum(ELEMENT_KINDS),
  zone: text,
  requirements: requirementIds,
});

export const threatSchema = z.object({
  id: text,
  title: text,
  attacker: text,
  entryPoint: text,
  consequence: text,
  severity: z.enum(PRIORITIES),
  elements: z.array(named),
  requirements: requirementIds,
});

export const questionSchema = z.object({ id: text, text });

/** Without its words, which an agent that was given passages may have written. */
export const suggestionSchema = z.object({
  id: text,
  type: z.enum(SUGGESTION_TYPES),
  requirement: text.nullable(),
  agent: text,
  status: z.enum(SUGGESTION_STATUSES),
});
