import { FAILSAFE_SCHEMA, loadAll, mergeTag, nullCoreTag } from "js-yaml";
import { messageOf, ReqfuseError } from "../domain/errors.js";
import { LIMITS } from "../domain/limits.js";
import { malformed, tooDeep } from "./input-file.js";

const SCHEMA = FAILSAFE_SCHEMA.withTags(nullCoreTag, mergeTag);
const OPENING_RUN = new RegExp(`[[{]{${LIMITS.nesting + 1}}`);

/** Every scalar but null stays a string, so that the id 5.10 does not become the number 5.1. Only comments give undefined. */
export function parseYaml(text: string, place: string): unknown {
  // The parser would refuse this too, but only after making several copies of the text.
  if (OPENING_RUN.test(text)) throw tooDeep(place);
  try {
    const [data, ...more] = loadAll(text, { schema: SCHEMA, maxDepth: 2 * LIMITS.nesting });
    if (more.length > 0) throw new ReqfuseError(`${place} holds several YAML documents. Keep one in each file.`);
    checkTree(data, place);
    return data;
  } catch (error) {
    throw messageOf(error).includes("maxDepth") ? tooDeep(place) : malformed(place, "YAML", error);
  }
}

/** Measures the tree as its readers will see it, since aliases let a short file stand for an endless or a vast one. */
function checkTree(data: unknown, place: string): void {
  const BYTES_PER_VALUE = 64;
  let size = 0;
  const visit = (value: unknown, depth: number): void => {
    size += BYTES_PER_VALUE + (typeof value === "string" ? value.length : 0);
    if (size > LIMITS.unpackedBytes) {
      throw new ReqfuseError(
        `${place} expands past the size limit. Replace its aliases with their values, or split it.`,
        {
          code: "limit",
        },
      );
    }
    if (typeof value !== "object" || value === null) return;
    if (depth > LIMITS.nesting) throw tooDeep(place);
    for (const child of Object.values(value)) visit(child, depth + 1);
  };
  visit(data, 1);
}
