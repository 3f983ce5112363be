import { z } from "zod";
import { REASONING_EFFORTS } from "../../domain/question.js";
import { VIEWPOINTS } from "../../domain/statement.js";
import { CHAIN_NAMES } from "../../drafting/chain.js";
import { METHOD_NAMES } from "../../fusion/methods.js";

// YAML is read as text throughout, so that the control 5.10 does not become 5.1. Numbers and booleans are converted
// here.
const numeric = (schema: z.ZodNumber) =>
  z.preprocess(
    (value) => (typeof value === "string" && /^[-+]?[\d.]+(e[-+]?\d+)?$/i.test(value) ? Number(value) : value),
    schema,
  );
const toggle = z.preprocess((value) => z.stringbool().safeParse(value).data ?? value, z.boolean());

const text = z.string().trim().min(1);
const list = z.union([z.array(text), text.transform((one) => [one])]);
const temperature = numeric(z.number().min(0).max(2));
const dollars = numeric(z.number().nonnegative());

export const endpoint = z.strictObject({
  model: text.describe("provider:name, with @URL to set the endpoint"),
  price: z
    .strictObject({ input: dollars, cachedInput: dollars.optional(), cacheWrite: dollars.optional(), output: dollars })
    .optional()
    .describe("US dollars per million tokens, in place of the listed price"),
  contextTokens: numeric(z.int().min(1024)).optional().describe("The model's context size, in place of the listed one"),
  replyTokens: numeric(z.int().min(256)).optional().describe("The longest reply that it gives, reasoning included"),
  takesImages: toggle.optional().describe("Whether it can be sent images"),
  reasoningEffort: z.enum(REASONING_EFFORTS).optional().describe("How long it reasons (default: the provider's)"),
});

const ensemble = endpoint.extend({
  runs: numeric(z.int().min(1).max(1000))
    .optional()
    .describe("Repeats of each viewpoint (default 1), or of a chain (default 3)"),
  viewpoints: z
    .array(z.enum(VIEWPOINTS))
    .min(1)
    .optional()
    .describe("The viewpoints that it drafts from (default: all)"),
  temperature: temperature.optional().describe("The sampling temperature (default: the provider's)"),
  temperatures: z.array(temperature).optional().describe("Extra temperatures, with one more run at each"),
});

const orSpec = <Entry extends z.ZodType<{ model: string }>>(entry: Entry) => z.union([text, entry]);

const catalogEntry = z.strictObject({
  source: text.optional().describe('A path, an https URL or "builtin"'),
  select: list.optional().describe("Ids, families, wildcards or levels"),
  catalog: text.optional().describe("The catalogue that an OSCAL profile draws on"),
  sheet: list.optional().describe("The sheets of a workbook to read"),
  columns: z.record(text, z.string()).optional().describe("A table's columns, by header or letter"),
  name: text.optional().describe("A short name, used as a prefix when another catalogue has the same id"),
});
const catalog = z.union([text.transform((source): CatalogEntry => ({ source })), catalogEntry]);

/** `reqfuse.yaml`. Its JSON Schema is generated from this. */
export const configSchema = z.strictObject({
  system: list.optional().describe("The description: files or folders"),
  allowSecrets: list.optional().describe("The ids of text in the description that only looks like a secret"),
  controls: z
    .union([catalog, z.array(catalog).min(1)])
    .optional()
    .describe("The catalogue or catalogues, and which of their controls to draft"),
  parameters: z
    .record(text, z.union([text, z.number().transform(String)]))
    .optional()
    .describe("Values that models must use, and never invent"),
  models: z.array(orSpec(ensemble)).optional().describe("The models that draft"),
  chain: z
    .enum(CHAIN_NAMES)
    .optional()
    .describe("Several viewpoints (the default), or one or three calls per control and run"),
  merger: orSpec(endpoint).optional().describe('The model that merges (default: the first), or "text"'),
  critics: z.array(orSpec(endpoint)).optional().describe("Models that judge each control's candidates"),
  screen: toggle.optional().describe("Set aside controls that do not apply, before drafting"),
  concurrency: numeric(z.int().min(1).max(10_000)).optional().describe("The most calls at once to one endpoint"),
  timeoutSeconds: numeric(z.number().positive()).optional().describe("How long one attempt at a call may take"),
  budget: dollars.optional().describe("The most US dollars that one command may spend"),
  method: z.enum(METHOD_NAMES).optional().describe("How the queue is ranked"),
  weights: text.optional().describe("A weights file from another project"),
});

export type Config = z.output<typeof configSchema>;
export type CatalogEntry = z.output<typeof catalogEntry>;
export type ModelEntry = z.output<typeof ensemble>;

export const entryOf = (entry: string | ModelEntry): ModelEntry =>
  typeof entry === "string" ? { model: entry } : entry;
