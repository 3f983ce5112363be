import { readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";

/** Where a path leads once every link is followed, even if nothing is there yet. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    const absolute = resolve(path);
    if (Object(error).code !== "ENOENT" || dirname(absolute) === absolute) return absolute;
    const place = join(realPath(dirname(absolute)), basename(absolute));
    const target = linkTarget(place);
    return target === undefined ? place : realPath(resolve(dirname(place), target));
  }
}

function linkTarget(path: string): string | undefined {
  try {
    return readlinkSync(path);
  } catch {
    return undefined;
  }
}

/** By their names alone. A folder is within itself. */
export function isWithin(path: string, folder: string): boolean {
  const steps = relative(folder, path);
  return steps.split(sep)[0] !== ".." && !isAbsolute(steps);
}
