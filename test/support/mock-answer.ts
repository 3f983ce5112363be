import type { JSONSchema7 } from "@ai-sdk/provider";

/** The simplest value that fits a JSON Schema, with one item in each list. */
export function instanceOf(schema: JSONSchema7 | boolean | undefined, name = "answer"): unknown {
  if (typeof schema !== "object") return null;
  if (schema.const !== undefined) return schema.const;
  if (schema.enum) return schema.enum[0];
  const [option] = schema.anyOf ?? schema.oneOf ?? [];
  if (option) return instanceOf(option, name);
  switch ([schema.type].flat()[0]) {
    case "object":
      return Object.fromEntries(
        Object.entries(schema.properties ?? {}).map(([field, part]) => [field, instanceOf(part, field)]),
      );
    case "array":
      return Array.from({ length: schema.minItems || 1 }, () => instanceOf(schema.items as JSONSchema7, name));
    case "string":
      return `Mock ${name}`.slice(0, schema.maxLength);
    case "integer":
    case "number":
      return schema.maximum ?? schema.minimum ?? 1;
    case "boolean":
      return true;
    default:
      return null;
  }
}

/** A plausible answer, which depends on nothing but the request. */
export function plausibleAnswer({ schema }: { prompt: string; schema: JSONSchema7 | undefined }): unknown {
  return instanceOf(schema);
}
