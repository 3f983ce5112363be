import type { Env, HonoRequest, MiddlewareHandler } from "hono";
import { type ZodType, z } from "zod";
import { ReqfuseError } from "../domain/errors.js";
import { parseInput } from "../domain/parse-input.js";
import { CHAIN_NAMES } from "../drafting/chain.js";
import { currentSandbox } from "../files/sandbox.js";
import { decisionSchema } from "../review/decision-schema.js";

export const name = z.string().trim().min(1).max(200);
export const text = z.string().trim().min(1).max(4000);

export const layoutFields = {
  sheet: z.array(text).optional(),
  columns: z.record(name, z.string().max(4000)).optional(),
};

export const submissionSchema = z.strictObject({
  requests: z.array(decisionSchema).min(1),
  by: name.optional(),
  seen: z.int().nonnegative().optional(),
  client: name.optional(),
  batch: name.optional(),
});

const catalogFields = {
  controls: text.optional(),
  select: z.array(text).optional(),
  catalog: text.optional(),
  ...layoutFields,
};

/** Paths are relative to the project's folder, as in `reqfuse.yaml`. What is left out stays as that file has it. */
export const runFormSchema = z.strictObject({
  system: z.array(text).optional(),
  allowSecrets: z.array(text).optional(),
  ...catalogFields,
  otherCatalogs: z.array(z.strictObject({ ...catalogFields, controls: text })).optional(),
  updates: text.optional(),
  models: z
    .array(
      z.strictObject({
        model: text,
        runs: z.int().optional(),
        contextTokens: z.int().nullish(),
        price: z
          .object({
            input: z.number(),
            cachedInput: z.number().optional(),
            cacheWrite: z.number().optional(),
            output: z.number(),
          })
          .nullish(),
      }),
    )
    .optional(),
  merger: text.nullish(),
  critics: z.array(text).optional(),
  screen: z.boolean().optional(),
  chain: z.enum(CHAIN_NAMES).optional(),
  gaps: z.strictObject({ control: text.optional(), element: text.optional(), threat: text.optional() }).optional(),
  budget: z.number().nullish(),
  timeoutSeconds: z.number().nullish(),
  /** The ids of the hosts and files that the analyst has been shown, and agrees to. */
  trust: z.array(z.string()).optional(),
});

export type RunForm = z.infer<typeof runFormSchema>;

/** Checks one part of a request, for `req.valid(part)`, and tells the client's types what to send in it. */
const validating =
  <Part extends "json" | "query">(part: Part, read: (request: HonoRequest) => unknown) =>
  <Schema extends ZodType<object>>(
    schema: Schema,
  ): MiddlewareHandler<Env, string, { in: Record<Part, z.input<Schema>>; out: Record<Part, z.output<Schema>> }> =>
  async ({ req }, next) => {
    const data = parseInput(schema, await read(req), "The request");
    // On a team's server it is never the client that says who acts.
    const by = part === "json" && schema instanceof z.ZodObject && "by" in schema.shape && currentSandbox()?.signer?.by;
    req.addValidatedData(part, by ? { ...data, by } : data);
    await next();
  };

export const withQuery = validating("query", (request) => request.query());

export const withBody = validating("json", (request) =>
  request.json().catch((cause) => {
    throw new ReqfuseError("The request's body is not JSON.", { cause });
  }),
);
