import { z } from "zod";
import { IMPLEMENTATIONS, PRIORITIES } from "../domain/candidate.js";
import type { Specification } from "../domain/specification.js";

const text = z.string();
const texts = z.array(text);
const count = z.int().nonnegative();

const passage = z.object({ id: text, file: text, heading: text, page: z.int().optional(), text });

const requirement = z.object({
  id: text,
  candidate: text,
  title: text.nullable(),
  text,
  controls: texts,
  priority: z.enum(PRIORITIES).nullable(),
  owner: text.nullable(),
  implementation: z.enum(IMPLEMENTATIONS).nullable(),
  verification: text.nullable(),
  passages: z.array(passage),
  support: z.object({ yes: count, cast: count }),
  origin: z.enum(["drafted", "team", "analyst"]),
  reference: text.nullable(),
  acceptedBy: text,
  acceptedAt: z.iso.datetime(),
  stale: texts,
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
  requirements: texts,
  unread: count,
  catalog: z.object({ title: text, version: text }),
});

export const specificationSchema: z.ZodType<Specification> = z.object({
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
