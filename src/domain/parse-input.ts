import type { ZodType, z } from "zod";
import { ReqfuseError } from "./errors.js";
import { plural } from "./wording.js";

/** Checks what a user gave against a schema. The error names `place`, the field and what is wrong with it. */
export function parseInput<Output>(
  schema: ZodType<Output>,
  input: unknown,
  place: string,
  nameOf = (field: string): string => JSON.stringify(field),
): Output {
  const result = schema.safeParse(input, { error: plainMessage });
  if (result.success) return result.data;
  const { path, message } = innermost(result.error.issues);
  const separator = /^(?:must|is) /.test(message) ? " " : ": ";
  throw new ReqfuseError(`${place}: ${[fieldAt(path, nameOf), message].filter(Boolean).join(separator)}.`);
}

/** From the inside out, as in `"runs" of item 1 of "models"`. */
const fieldAt = (path: PropertyKey[], nameOf: (field: string) => string): string =>
  path
    .map((key) => (typeof key === "number" ? `item ${key + 1}` : nameOf(String(key))))
    .reverse()
    .join(" of ");

const TYPES: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "a set of named values",
  record: "a set of named values",
};

const UNITS: Record<string, string> = { string: "character", array: "item" };

/** In place of zod's words for programmers. A message that the schema gives itself comes first. */
const plainMessage: z.ZodErrorMap = (issue) => {
  if (issue.code === "invalid_type")
    return issue.input === undefined ? "is missing" : `must be ${TYPES[issue.expected] ?? issue.expected}`;
  if (issue.code === "invalid_value") return `must be one of ${issue.values.join(", ")}`;
  if (issue.code === "unrecognized_keys")
    return `${issue.keys.map((key) => JSON.stringify(key)).join(", ")} is not known here`;
  if (issue.code !== "too_small" && issue.code !== "too_big") return undefined;
  const [limit, inclusive, exclusive] =
    issue.code === "too_small" ? [issue.minimum, "at least", "more than"] : [issue.maximum, "at most", "less than"];
  const unit = UNITS[issue.origin];
  return unit
    ? `must have ${inclusive} ${plural(Number(limit), unit)}`
    : `must be ${issue.inclusive ? inclusive : exclusive} ${limit}`;
};

/** For a union, picks the issue from the branch whose type the input has. */
function innermost([issue]: z.core.$ZodIssue[]): { path: PropertyKey[]; message: string } {
  if (!issue) return { path: [], message: "Invalid input" };
  const branches = issue.code === "invalid_union" ? issue.errors : [];
  const branch =
    branches.find(([first]) => first && (first.code !== "invalid_type" || first.path.length > 0)) ?? branches[0];
  if (!branch) return issue;
  const inner = innermost(branch);
  return { path: [...issue.path, ...inner.path], message: inner.message };
}
