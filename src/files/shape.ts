import type { ZodType } from "zod";
import { ReqfuseError } from "../domain/errors.js";

/** Checks parsed data against a schema, and names the first place where it differs. */
export function inShape<Shape>(
  schema: ZodType<Shape>,
  data: unknown,
  { place, kind }: { place: string; kind: string },
): Shape {
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const path = issue?.path.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`)).join("");
  throw new ReqfuseError(
    `${place} is not ${kind}: at ${path?.replace(/^\./, "") || "the top"}, ${issue?.message}. Mend it there.`,
  );
}
