import { isAbsolute, relative, resolve, sep } from "node:path";
import { requireReadable } from "../../files/sandbox.js";
import { isUrl } from "../../files/url.js";

export const CONFIG_FILE = "reqfuse.yaml";

const isPath = (source: string): boolean => source !== "builtin" && !isUrl(source);

/** A path from the command line as `reqfuse.yaml` keeps it: relative to the project, so that the folder can move. */
export function intoProject(folder: string, source: string): string {
  if (!isPath(source)) return source;
  const path = relative(folder, source);
  return isAbsolute(path) ? path : path.replaceAll(sep, "/") || ".";
}

/** A path from `reqfuse.yaml` as this process finds it, and as short as an error should show it. */
export function fromProject(folder: string, source: string): string {
  if (!isPath(source)) return source;
  const path = resolve(folder, source);
  requireReadable(path);
  const nearby = relative(".", path) || ".";
  return nearby.length < path.length && isPath(nearby) ? nearby : path;
}

/** Whether a path from the command line is one of these paths from `reqfuse.yaml`. */
export const isAmong = (path: string, sources: (string | undefined)[], folder: string): boolean =>
  sources.some((source) => source !== undefined && resolve(folder, source) === resolve(path));
