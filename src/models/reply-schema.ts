import type { JSONSchema7 } from "@ai-sdk/provider";
import { core, toJSONSchema, type ZodType, z } from "zod";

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

const lenientForms = new WeakMap<core.$ZodType, core.$ZodType>();

/** Slips of models that no grammar holds to the schema, and whose meaning is plain. */
const SLIPS: Partial<Record<string, (value: unknown) => unknown>> = {
  string: (value) => (value === null ? "" : value),
  boolean: (value) => (value === "true" || value === "false" ? value === "true" : value),
};

/** The schema as a reply is read: without upper limits on length, with null for a nullable field left out, and with slips mended. */
export function lenient<Schema extends core.$ZodType>(schema: Schema): Schema {
  let form = lenientForms.get(schema);
  if (!form) {
    const { def } = (schema as unknown as core.$ZodTypes)._zod;
    const checks = def.checks?.filter((check) => check._zod.def.check !== "max_length");
    form = core.clone<core.$ZodType>(schema, core.util.mergeDefs(def, { checks }, lenientParts(def)));
    if (def.type === "nullable") form = z.prefault(form, null);
    const mend = SLIPS[def.type];
    if (mend) form = z.preprocess(mend, form);
    lenientForms.set(schema, form);
  }
  return form as Schema;
}

function lenientParts(def: core.$ZodTypes["_zod"]["def"]): object {
  if (def.type === "object") {
    return { shape: Object.fromEntries(Object.entries(def.shape).map(([name, field]) => [name, lenient(field)])) };
  }
  if (def.type === "array") {
    const element = lenient(def.element);
    return { element: def.element._zod.def.type === "string" ? z.preprocess(numberAsText, element) : element };
  }
  if (def.type === "union") return { options: def.options.map(lenient) };
  if (def.type === "pipe") return { in: lenient(def.in) };
  return "innerType" in def ? { innerType: lenient(def.innerType) } : {};
}

const numberAsText = (value: unknown): unknown => (typeof value === "number" ? String(value) : value);
