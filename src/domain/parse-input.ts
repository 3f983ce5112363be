import type { ZodType, z } from "zod";
import { ReqfuseError } from "./errors.js";

/** Checks what a user gave against a schema. The error names `place`, the field and what is wrong with it. */
export function parseInput<Output>(schema: ZodType<Output>, input: unknown, place: string): Output {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const { path, message } = innermost(result.error.issues);
  throw new ReqfuseError(`${place}: ${[path.join("."), message].filter(Boolean).join(": ")}.`);
}

/** Of a union's complaints, the one about the branch that the input at least has the type of. */
function innermost([issue]: z.core.$ZodIssue[]): { path: PropertyKey[]; message: string } {
  if (!issue) return { path: [], message: "Invalid input" };
  const branches = issue.code === "invalid_union" ? issue.errors : [];
  const branch =
    branches.find(([first]) => first && (first.code !== "invalid_type" || first.path.length > 0)) ?? branches[0];
  if (!branch) return issue;
  const inner = innermost(branch);
  return { path: [...issue.path, ...inner.path], message: inner.message };
}
