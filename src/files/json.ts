import { messageOf } from "../domain/errors.js";
import { LIMITS } from "../domain/limits.js";
import { malformed, tooDeep } from "./input-file.js";

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** `place` names the text in messages: a file, or a line of one. */
export function parseJson(text: string, place: string): unknown {
  if (nestsTooDeep(text)) throw tooDeep(place);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw malformed(place + lineOf(text, error), "JSON", error);
  }
}

/** Node 20 reports only an offset, which no editor shows. */
function lineOf(json: string, error: unknown): string {
  const [, offset] = /at position (\d+)/.exec(messageOf(error)) ?? [];
  return offset && json.includes("\n") ? `, line ${json.slice(0, Number(offset)).split("\n").length}` : "";
}

/** Runs before parsing, because a hundred megabytes of brackets would take gigabytes to parse. */
function nestsTooDeep(json: string): boolean {
  let depth = 0;
  for (let at = 0; at < json.length && depth <= LIMITS.nesting; at++) {
    const character = json[at];
    if (character === '"') at = endOfString(json, at);
    else if (character === "[" || character === "{") depth++;
    else if (character === "]" || character === "}") depth--;
  }
  return depth > LIMITS.nesting;
}

function endOfString(json: string, start: number): number {
  for (let end = json.indexOf('"', start + 1); end >= 0; end = json.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (json[end - backslashes - 1] === "\\") backslashes++;
    if (backslashes % 2 === 0) return end;
  }
  return json.length;
}

/** For files with ids: 5.10 stays as it was written, where a number would turn it into 5.1. */
export const parseJsonAsWritten = (text: string, place: string): unknown =>
  parseJson(text.replace(/(\w"\s*:\s*)(\d+\.\d+0)(?=\s*[,}])/g, '$1"$2"'), place);

export const hasKeys = (data: unknown, ...keys: string[]): boolean =>
  isRecord(data) && keys.every((key) => key in data);
