import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";

/** The ordinary files in a folder and below it, by their paths from it, with slashes. No link is followed. */
export function filesUnder(folder: string): string[] {
  return (existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : []).flatMap((entry) => {
    if (entry.isDirectory()) return filesUnder(join(folder, entry.name)).map((path) => `${entry.name}/${path}`);
    return entry.isFile() ? [entry.name] : [];
  });
}
