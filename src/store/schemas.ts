import { type ZodType, z } from "zod";
import { ACTIONS } from "../domain/assessment.js";
import { PRIORITIES } from "../domain/candidate.js";
import { EXTENTS } from "../domain/reuse.js";
import { VIEWPOINTS } from "../domain/statement.js";
import { baselineSchema, systemModelSchema } from "../specification/schema.js";
import { decisionEntry } from "./decision-entry.js";
import type { Facts, Rows } from "./kinds.js";
import type { Writes } from "./tables.js";

const [text, count] = [z.string(), z.int().nonnegative()];
const texts = z.array(text);
const parameters = z.record(text, text);
const [optionalText, optionalTexts] = [text.optional(), texts.optional()];
const control = z.object({
  id: text,
  text,
  title: optionalText,
  family: optionalText,
  catalogName: optionalText,
  sourceId: optionalText,
  guidance: optionalText,
  objectives: optionalTexts,
  tags: optionalTexts,
});
const run = z.object({
  id: text,
  model: text,
  configuration: text,
  viewpoint: z.enum(VIEWPOINTS).optional(),
  controls: optionalTexts,
});
const place = z.object({ id: text, file: text, heading: text });
const passage = place.extend({ text });
const details = z.object({
  title: optionalText,
  reasoning: optionalText,
  verification: optionalText,
  otherControls: optionalTexts,
  elements: optionalTexts,
  threats: optionalTexts,
  severity: z.object({ level: z.enum(PRIORITIES), reason: text }).optional(),
  suggestions: z.array(z.object({ name: text, value: text, source: text })).optional(),
});
const answer = z.object({
  run: text,
  control: text,
  outcome: z.enum(["drafted", "not-applicable", "silent", "failed"]),
  edition: count,
});

/** What the code relies on in each kind of record. Further fields are stored as they are. */
const SCHEMAS: { [Kind in keyof (Rows & Facts)]: ZodType<(Rows & Facts)[Kind]> } = {
  descriptions: z.object({
    title: text,
    passages: z.array(passage),
    former: z.array(z.object({ passage })).optional(),
    figures: z.array(place.extend({ label: text, position: count })).optional(),
    drawings: z.array(systemModelSchema.omit({ questions: true }).extend({ file: text })).optional(),
    secrets: z.array(z.object({ id: text, kind: text, file: text, line: count })).optional(),
    omissions: optionalTexts,
    files: optionalTexts,
    version: text,
    stamp: text,
  }),
  transcripts: z.object({
    id: text,
    reading: z.object({ text, model: text }).optional(),
    correction: z.object({ text, by: text, at: text }).optional(),
  }),
  catalogs: z.object({
    name: text,
    source: text,
    sheet: optionalTexts,
    listed: optionalTexts,
    download: z.object({ title: text, version: text, controls: z.array(control) }).optional(),
  }),
  controls: control.extend({
    catalog: z.object({ title: text, version: text }),
    source: text.nullable(),
    scope: z.enum(["selected", "unselected", "removed"]),
  }),
  editions: z.object({ control: text, number: count, description: text.nullable(), controlText: text, parameters }),
  screenings: z.object({ control: text, input: text, applies: z.boolean(), reason: text, by: text }),
  runs: run,
  answers: answer,
  statements: details.extend({
    id: text,
    run: text,
    control: text,
    text,
    passages: optionalTexts,
    unknownCitations: optionalTexts,
    edition: count,
  }),
  proposals: details.extend({
    id: text,
    key: text,
    control: text,
    text,
    lead: text.nullable(),
    statements: texts,
    covered: optionalTexts,
    origin: z.enum(["model", "text", "team", "analyst"]),
    verdicts: z.array(z.object({ by: text, validity: z.number(), reason: text })),
  }),
  imports: z.object({
    number: count,
    files: texts,
    by: text,
    at: text,
    revisions: z.tuple([count, count]),
    added: z.record(z.enum(["statements", "proposals", "answers", "runs", "editions", "controls"]), texts),
    replaced: z.object({ answers: z.array(answer), runs: z.array(run) }),
  }),
  baselines: baselineSchema.omit({ approvals: true }).extend({ frozen: text }),
  aliases: z.object({ id: text, control: text, target: text }),
  assessments: z.object({
    from: text,
    to: text,
    by: text,
    revision: count,
    summary: text,
    findings: z.array(z.object({ candidate: text, text, action: z.enum(ACTIONS), reason: text })),
    replaced: texts,
  }),
  mappings: z.object({
    control: text,
    controlText: text,
    by: text,
    links: z.array(z.object({ candidate: text, text, extent: z.enum(EXTENTS), reason: text })),
  }),
  passes: z.object({ control: text, name: text, input: text, notes: texts, failure: text.optional() }),

  identity: z.object({ id: text, createdAt: text }),
  description: z.object({ version: text, stamp: text }),
  settings: z.object({ system: texts, parameters, stamp: text }),
  plan: z.object({
    description: text,
    parameters,
    runs: texts,
    callsPerAnswer: count,
    redrafts: z.array(z.tuple([text, count])),
    merger: text.nullable(),
    critics: texts,
    screen: z.boolean(),
  }),
  systemModel: z.object({ description: text.nullable(), model: systemModelSchema, everKnown: systemModelSchema }),
  defaultChain: z.literal("compact"),
  spending: z.object({
    replies: count,
    inputTokens: z.number(),
    cachedTokens: z.number(),
    outputTokens: z.number(),
    dollars: z.number(),
    unpriced: count,
  }),
  answered: count,
};

const reply = z.object({ key: text, model: text, text });

/** Names the first row that does not fit its schema, and how. */
export function firstInvalid({ records, decisions, replies }: Writes): string | undefined {
  const rows = [
    ...records.flatMap(({ kind, id, row }) => (row === undefined ? [] : { kind, id, row })),
    ...decisions.map((row) => ({ kind: "decisions", id: row.number, row })),
    ...replies.map(({ position, reply: row }) => ({ kind: "replies", id: position, row })),
  ];
  const schemas = new Map<string, ZodType>(Object.entries({ ...SCHEMAS, decisions: decisionEntry, replies: reply }));
  for (const { kind, id, row } of rows) {
    const [issue] = (schemas.get(kind) ?? z.never()).safeParse(row).error?.issues ?? [];
    if (issue) return `the row "${id}" of its ${kind} (${[...issue.path, issue.message].join(": ")})`;
  }
  return undefined;
}
