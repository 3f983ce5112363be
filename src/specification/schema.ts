import { z } from "zod";
import { IMPLEMENTATIONS, PRIORITIES } from "../domain/candidate.js";
import { EVIDENCE_RESULTS } from "../domain/evidence.js";
import { COVERAGES, type Specification } from "../domain/specification.js";
import { VIEWPOINTS } from "../domain/statement.js";
import { ELEMENT_KINDS, EMPTY_SYSTEM_MODEL } from "../domain/system-model.js";
import { writtenInto } from "../review/basis.js";

const text = z.string();
const texts = z.array(text);
const count = z.int().nonnegative();

const passage = z.object({ id: text, file: text, heading: text, page: z.int().optional(), text });

const wording = {
  text,
  title: text.nullable(),
  rationale: text.nullable().default(null),
  verification: text.nullable(),
};

const version = z.object({ ...wording, version: count, by: text, at: text, decision: count, sameMeaning: z.boolean() });

const evidence = z.object({
  result: z.enum(EVIDENCE_RESULTS),
  test: text.nullable(),
  link: text.nullable(),
  file: z.object({ name: text, sha256: text }).nullable(),
  by: text,
  at: text,
  version: count,
  current: z.boolean(),
});

const retired = z.object({
  ...wording,
  id: text,
  key: text,
  by: text,
  at: text,
  reason: text,
  replacedBy: text.nullable(),
});

const risk = z.object({
  on: z.enum(["candidate", "requirement", "threat"]),
  id: text,
  text,
  controls: texts,
  threats: texts,
  reason: text,
  owner: text,
  reviewBy: z.iso.date(),
  by: text,
  at: text,
});

export const baselineSchema = z.object({
  name: text,
  author: text,
  at: text,
  summary: text.nullable(),
  revision: count,
  counts: z.object({ requirements: count, added: count, changed: count, retired: count }),
  unsettled: z.object({
    stale: texts,
    blanks: texts,
    unclear: texts,
    uncovered: texts,
    unconfirmed: texts,
    unread: count,
    unassessed: z.literal(true).optional(),
    undrafted: z.literal(true).optional(),
    conflicts: texts.optional(),
    failed: texts.optional(),
    unanswered: texts.optional(),
    questions: texts.optional(),
    unsetControls: texts.optional(),
    overdue: texts.optional(),
    unfinishedRuns: texts.optional(),
  }),
  approvals: z.array(z.object({ name: text, role: text, at: text, unverified: z.literal(true).optional() })),
});

// The fields with defaults are those that the exports of 0.1.0 lack.
const requirement = z.object({
  ...wording,
  id: text,
  key: text.default(""),
  candidate: text,
  controls: texts,
  partialControls: texts.optional(),
  elements: texts.default([]),
  threats: texts.default([]),
  severity: z
    .object({ level: z.enum(PRIORITIES), reason: text })
    .nullable()
    .default(null),
  priority: z.enum(PRIORITIES).nullable(),
  prioritySetBy: text.nullable().default(null),
  priorityReason: z
    .object({ text, source: z.enum(["person", "model"]) })
    .nullable()
    .default(null),
  owner: text.nullable(),
  implementation: z.enum(IMPLEMENTATIONS).nullable(),
  passages: z.array(passage),
  support: z.object({ yes: count, cast: count }),
  origin: z.enum(["drafted", "team", "analyst"]),
  reference: text.nullable(),
  reusedFrom: z.object({ system: text, baseline: text, id: text }).optional(),
  inheritedFrom: text.optional(),
  acceptedBy: text,
  acceptedAt: z.iso.datetime(),
  versions: z.array(version).default([]),
  stale: texts,
  conflict: z.object({ text, keptBy: text, reason: text.optional() }).optional(),
  parameters: z.record(text, text).optional(),
  blanks: texts,
  notes: texts,
  evidence: z.array(evidence).default([]),
  verificationStatus: z.enum(["verified", "failed", "outdated", "unverified"]).default("unverified"),
  wordingKeptBy: text.nullable().default(null),
  issue: z.object({ key: text, status: text.nullable(), resolution: text.nullable() }).optional(),
});

const control = z.object({
  id: text,
  publishedId: text.optional(),
  catalogName: text.optional(),
  sourceId: text.optional(),
  text,
  title: text.optional(),
  family: text.optional(),
  guidance: text.optional(),
  objectives: texts.optional(),
  reference: text.optional(),
  tags: texts.optional(),
  coverage: z.enum(COVERAGES),
  reason: text.nullable(),
  confirmedBy: text.nullable(),
  ruledApplicableBy: text.nullable().default(null),
  requirements: texts,
  partial: texts.optional(),
  coveredBy: text.optional(),
  unread: count,
  catalog: z.object({ title: text, version: text }),
});

export const systemModelSchema = z.object({
  elements: z.array(
    z.object({ id: text, name: text, otherNames: texts, kind: z.enum(ELEMENT_KINDS), zone: text, passages: texts }),
  ),
  flows: z.array(z.object({ id: text, from: text, to: text, label: text, passages: texts })),
  threats: z.array(
    z.object({
      id: text,
      title: text,
      attacker: text,
      entryPoint: text,
      consequence: text,
      elements: texts,
      severity: z.enum(PRIORITIES),
    }),
  ),
  questions: z.array(z.object({ id: text, text, answer: text.optional() })),
});

const exported = z.object({
  format: z.literal(1),
  project: text,
  system: z.object({
    title: text,
    files: texts,
    version: text,
    unassessed: z.boolean().optional(),
    changedAt: texts.optional(),
    undrafted: z.boolean().optional(),
  }),
  updatedAt: z.iso.datetime(),
  parameters: z.record(text, text),
  baseline: baselineSchema.nullable().default(null),
  revisions: z.array(baselineSchema).default([]),
  unverifiedNames: texts.optional(),
  requirements: z.array(requirement),
  retired: z.array(retired).default([]),
  risks: z.array(risk).default([]),
  controls: z.array(control),
  catalogs: z.array(z.object({ name: text, size: count, notConsidered: texts })).default([]),
  systemModel: systemModelSchema.default(EMPTY_SYSTEM_MODEL),
  scopeNotes: z.array(z.object({ id: text, text, by: text, at: text })).default([]),
  extract: z.never({ error: "it holds only one element's or owner's requirements" }).optional(),
  review: z.object({
    candidates: count,
    accepted: count,
    rejected: count,
    duplicates: count,
    deferred: count,
    riskAccepted: count.default(0),
    open: count,
    unread: count.default(0),
  }),
  production: z.object({
    runs: z.array(z.object({ id: text, model: text, configuration: text, viewpoint: z.enum(VIEWPOINTS).optional() })),
    mergers: texts,
    critics: texts,
    unfinishedRuns: texts.optional(),
    method: text,
    statements: count,
    excerpted: count.optional(),
  }),
});

/** A requirement that does not list its parameters is taken to use each value that stands in its text. */
export const specificationSchema: z.ZodType<Specification> = exported.transform((specification) => ({
  ...specification,
  requirements: specification.requirements.map((each) => ({
    ...each,
    parameters: each.parameters ?? writtenInto(each.text, specification.parameters),
  })),
}));
