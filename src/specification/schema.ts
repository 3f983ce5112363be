import { z } from "zod";
import { IMPLEMENTATIONS, PRIORITIES } from "../domain/candidate.js";
import type { Specification } from "../domain/specification.js";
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

// The fields with defaults are those that the exports of 0.1.0 lack.
const requirement = z.object({
  ...wording,
  id: text,
  key: text.default(""),
  candidate: text,
  controls: texts,
  elements: texts.default([]),
  threats: texts.default([]),
  severity: z
    .object({ level: z.enum(PRIORITIES), reason: text })
    .nullable()
    .default(null),
  priority: z.enum(PRIORITIES).nullable(),
  owner: text.nullable(),
  implementation: z.enum(IMPLEMENTATIONS).nullable(),
  passages: z.array(passage),
  support: z.object({ yes: count, cast: count }),
  origin: z.enum(["drafted", "team", "analyst"]),
  reference: text.nullable(),
  acceptedBy: text,
  acceptedAt: z.iso.datetime(),
  versions: z.array(version).default([]),
  stale: texts,
  parameters: z.record(text, text).optional(),
  blanks: texts,
  notes: texts,
});

const control = z.object({
  id: text,
  publishedId: text.optional(),
  catalogName: text.optional(),
  sourceId: text.optional(),
  text,
  title: text.optional(),
  family: text.optional(),
  reference: text.optional(),
  tags: texts.optional(),
  coverage: z.enum(["covered", "open", "not-applicable", "failed"]),
  reason: text.nullable(),
  confirmedBy: text.nullable(),
  ruledApplicableBy: text.nullable().default(null),
  requirements: texts,
  unread: count,
  catalog: z.object({ title: text, version: text }),
});

const exported = z.object({
  format: z.literal(1),
  project: text,
  system: z.object({ title: text, files: texts, version: text }),
  updatedAt: z.iso.datetime(),
  parameters: z.record(text, text),
  requirements: z.array(requirement),
  controls: z.array(control),
  review: z.object({
    candidates: count,
    accepted: count,
    rejected: count,
    duplicates: count,
    deferred: count,
    open: count,
    unread: count.default(0),
  }),
  production: z.object({
    runs: z.array(z.object({ id: text, model: text, configuration: text })),
    mergers: texts,
    critics: texts,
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
