import type { JSONSchema7 } from "@ai-sdk/provider";
import { toJSONSchema, type ZodType, z } from "zod";

/** llama.cpp refuses to build a grammar that repeats anything much more often than this. */
const LONGEST_REPETITION = 1000;

/**
 * The schema as providers' strict modes want it: closed objects, with every field required.
 * `bounded` keeps the length limits. They stop a small model from looping, and hosted providers refuse many of them.
 */
export function wireSchema(schema: ZodType, { bounded }: { bounded: boolean }): JSONSchema7 {
  const { $schema: _, ...json } = toJSONSchema(schema, {
    io: "input",
    target: "draft-7",
    override: ({ jsonSchema: node }) => {
      if (node.properties) Object.assign(node, { required: Object.keys(node.properties), additionalProperties: false });
      if (node.minimum === Number.MIN_SAFE_INTEGER) delete node.minimum;
      if (node.maximum === Number.MAX_SAFE_INTEGER) delete node.maximum;
      delete node.default;
      for (const limit of ["minLength", "maxLength", "minItems", "maxItems"] as const) {
        if (!bounded || (node[limit] ?? 0) > LONGEST_REPETITION) delete node[limit];
      }
    },
  });
  return json as JSONSchema7;
}

const lenientForms = new WeakMap<ZodType, ZodType>();

// Common mistakes of models that are not constrained to the schema, where the intent is clear.
const nullAsText = (value: unknown): unknown => (value === null ? "" : value);
const numberAsText = (value: unknown): unknown => (typeof value === "number" ? String(value) : value);
const textAsBoolean = (value: unknown): unknown => (value === "true" || value === "false" ? value === "true" : value);

/**
 * The schema as a reply is read: without upper limits on length, with null for a nullable field left out, and with
 * common mistakes corrected.
 */
export function lenient<Answer>(schema: ZodType<Answer>): ZodType<Answer> {
  const form = lenientForms.get(schema) ?? loosened(schema);
  lenientForms.set(schema, form);
  return form as ZodType<Answer>;
}

const lenientPart = (part: unknown): ZodType => lenient(part as ZodType);

/** Holds a text or a list to every rule of its own but the upper limit on its length. */
const exceptTooLong = (schema: ZodType) => (value: unknown, context: z.RefinementCtx) => {
  const issues = schema.safeParse(value).error?.issues ?? [];
  const broken = issues.find(({ code, path }) => code !== "too_big" && path.length === 0);
  if (broken) context.addIssue(broken.message);
};

function loosened(schema: ZodType): ZodType {
  if (schema instanceof z.ZodString) {
    if (schema.maxLength === null) return z.preprocess(nullAsText, schema);
    return z.preprocess(nullAsText, z.string().superRefine(exceptTooLong(schema))).transform((text) => {
      // An issue holds the text as it was when measured: trimmed, if the schema trims.
      const { data, error } = schema.safeParse(text, { reportInput: true });
      return data ?? error?.issues[0]?.input;
    });
  }
  if (schema instanceof z.ZodArray) {
    const element = lenientPart(schema.element);
    const list = z.array(schema.element instanceof z.ZodString ? z.preprocess(numberAsText, element) : element);
    return list.superRefine(exceptTooLong(schema));
  }
  if (schema instanceof z.ZodObject) {
    const fields = Object.entries(schema.shape).map(([name, field]) => [name, lenientPart(field)]);
    return schema.safeExtend(Object.fromEntries(fields));
  }
  if (schema instanceof z.ZodBoolean) return z.preprocess(textAsBoolean, schema);
  if (schema instanceof z.ZodNullable) return lenientPart(schema.unwrap()).nullable().prefault(null);
  if (schema instanceof z.ZodOptional) return lenientPart(schema.unwrap()).optional();
  if (schema instanceof z.ZodDefault) return lenientPart(schema.unwrap()).default(() => schema.parse(undefined));
  if (schema instanceof z.ZodUnion) return z.union(schema.options.map(lenientPart));
  if (schema instanceof z.ZodPipe) return lenientPart(schema.in).pipe(schema.out as ZodType);
  return schema;
}
