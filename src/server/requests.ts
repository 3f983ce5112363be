import type { HonoRequest } from "hono";
import { type ZodType, z } from "zod";
import { decisionSchema } from "../domain/decision.js";
import { ReqfuseError } from "../domain/errors.js";
import { parseInput } from "../domain/parse-input.js";

const name = z.string().trim().min(1).max(200);
const text = z.string().trim().min(1).max(4000);

export const submissionSchema = z.strictObject({
  requests: z.array(decisionSchema).min(1),
  by: name.optional(),
  seen: z.int().nonnegative().optional(),
  client: name.optional(),
  batch: name.optional(),
});

/** Paths are relative to the project's folder, as in `reqfuse.yaml`. What is left out stays as that file has it. */
export const runFormSchema = z.strictObject({
  system: z.array(text).optional(),
  controls: text.optional(),
  select: z.array(text).optional(),
  catalog: text.optional(),
  models: z.array(z.strictObject({ model: text, runs: z.int().optional() })).optional(),
  merger: text.nullish(),
  critics: z.array(text).optional(),
  screen: z.boolean().optional(),
  budget: z.number().nullish(),
});

export type Submission = z.infer<typeof submissionSchema>;
export type RunForm = z.infer<typeof runFormSchema>;

export async function bodyOf<Body>(request: HonoRequest, schema: ZodType<Body>): Promise<Body> {
  const body = await request.json().catch((cause) => {
    throw new ReqfuseError("The request's body is not JSON.", { cause });
  });
  return parseInput(schema, body, "The request");
}

export const queryOf = <Shape extends z.ZodRawShape>(request: HonoRequest, shape: Shape) =>
  parseInput(z.object(shape), request.query(), "The request");
