import { isDeepStrictEqual } from "node:util";
import { dump } from "js-yaml";
import { parseYaml } from "./yaml.js";

/** The indented lines and list items below a key, with the comments and empty lines between them. */
const LINES_BELOW = String.raw`(?:(?:[ \t]*(?:#.*)?\r?\n)*(?:[ \t]+[^\s#]|- |[\]}]).*(?:\r?\n|$))*`;

/**
 * Sets top-level keys of a YAML mapping, or removes those that are undefined. Only their lines are rewritten, so comments
 * and layout stay. A file that is not written a key to a line, such as one in JSON, is written afresh as `whole`.
 */
export function withKeys(text: string, changes: Record<string, unknown>, whole: object): string {
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  const written = (data: object): string => dump(data, { lineWidth: -1 }).replaceAll("\n", lineEnd);
  let edited = text === "" || text.endsWith("\n") ? text : text + lineEnd;
  for (const [key, value] of Object.entries(changes)) {
    const entry = new RegExp(String.raw`^["']?${key}["']?[ \t]*:.*\r?\n${LINES_BELOW}`, "m");
    const lines = value === undefined ? "" : written({ [key]: value });
    edited = entry.test(edited) ? edited.replace(entry, () => lines) : edited + lines;
  }
  try {
    const read = (yaml: string) => (parseYaml(yaml, "") ?? {}) as object;
    const kept = Object.entries(read(text)).filter(([key]) => !(key in changes));
    const set = Object.entries(changes).filter(([, value]) => value !== undefined);
    if (isDeepStrictEqual(read(edited), { ...Object.fromEntries(kept), ...read(written(Object.fromEntries(set))) }))
      return edited;
  } catch {
    // The edit broke the file's structure.
  }
  return written(whole);
}
