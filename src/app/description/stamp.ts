import { statSync } from "node:fs";
import { descriptionFiles } from "../../documents/description-files.js";
import type { Description } from "../../domain/description.js";
import { digest } from "../../domain/digest.js";
import { currentSandbox } from "../../files/sandbox.js";
import { fromProject } from "../config/layout.js";

/** A digest of files' sizes and times. */
export function stampOf(files: string[]): string {
  const stats = files.map((file) => statSync(file, { throwIfNoEntry: false }));
  return digest(stats.map((stat) => [stat?.size, stat?.mtimeMs]));
}

/**
 * Stamps the files that are named or found, before they are read, so that an edit meanwhile is not missed. What they
 * include is known only from a reading, so the result takes one, and gives its stamp as of now.
 */
export async function stampFiles(folder: string, system: string[]): Promise<(reading: Description) => string> {
  const listed = digest(system, stampOf(await descriptionFiles(system.map((path) => fromProject(folder, path)))));
  // On a server an upload never changes, and a stored reading has the paths of another working copy.
  if (currentSandbox()) return () => listed;
  return ({ files = [] }) => digest(listed, stampOf(files));
}
