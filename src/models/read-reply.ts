import { isDeepStrictEqual } from "node:util";
import type { ZodType } from "zod";
import { LIMITS } from "../domain/limits.js";
import { lenient } from "./reply-schema.js";

/**
 * The answer in a model's reply, or undefined if there is none. Fences, prose and reasoning are passed over.
 * Of several different answers, only one that ends the reply counts: otherwise any of them could be an example.
 */
export function readReply<Answer>(text: string, schema: ZodType<Answer>): Answer | undefined {
  const objects = objectsOutsideReasoning(text);
  // If the final answer is truncated, an earlier draft of it must not be used instead.
  if (objects.at(-1)?.value === undefined) return undefined;
  const answers = objects.flatMap(({ value, end }) => {
    const result = lenient(schema).safeParse(value);
    return result.success ? [{ answer: result.data, end }] : [];
  });
  const last = answers.at(-1);
  if (!last) return undefined;
  const endsReply = /^[\s`]*$/.test(text.slice(last.end));
  return endsReply || answers.every(({ answer }) => isDeepStrictEqual(answer, last.answer)) ? last.answer : undefined;
}

interface Found {
  /** Undefined where an object starts and is not JSON. */
  value: unknown;
  end: number;
}

/** An object that never ends costs a scan of all the rest, so a limit keeps the time in step with the length. */
const MOST_OBJECTS = 200;

function objectsOutsideReasoning(text: string): Found[] {
  const marks = /(?<object>\{\s*["}])|[<[](?<closing>\/)?(?:think|thinking|thought|reasoning)[>\]]/gi;
  let found: Found[] = [];
  let reasoning = false;
  let starts = 0;
  for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
    if (!mark.groups?.object) {
      // Some chat templates open the block themselves, so a lone closing tag marks everything before it as reasoning.
      if (mark.groups?.closing && !reasoning) found = [];
      reasoning = !mark.groups?.closing;
    } else if (!reasoning) {
      const object = objectAt(text, mark.index);
      if (object) {
        found.push(object);
        marks.lastIndex = object.end;
      } else found.push({ value: undefined, end: mark.index });
      if (++starts > MOST_OBJECTS) return [];
    }
  }
  return found;
}

function objectAt(text: string, start: number): Found | undefined {
  const end = endOfBrackets(text, start);
  if (end === undefined) return undefined;
  try {
    return { value: JSON.parse(text.slice(start, end)), end };
  } catch {
    return undefined;
  }
}

function endOfBrackets(text: string, start: number): number | undefined {
  let depth = 0;
  let quoted = false;
  for (let at = start; at < text.length && depth <= LIMITS.nesting; at++) {
    const character = text[at];
    if (character === '"') quoted = !quoted;
    else if (quoted) at += character === "\\" ? 1 : 0;
    else if (character === "{" || character === "[") depth++;
    else if ((character === "}" || character === "]") && --depth === 0) return at + 1;
  }
  return undefined;
}
