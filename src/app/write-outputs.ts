import { basename, dirname, join, resolve } from "node:path";
import { wouldBeRead } from "../documents/description-files.js";
import { ReqfuseError } from "../domain/errors.js";
import { realPath } from "../files/real-path.js";
import { writeWhole } from "../files/write-whole.js";
import { STORE_FILE } from "../store/local/file.js";
import { readConfig } from "./config/file.js";
import { CONFIG_FILE } from "./config/layout.js";
import { filesOf } from "./consent/uses.js";

interface Surroundings {
  /** The project's folder, which need not hold one. */
  folder: string;
  /** Other files that the outputs were made from. */
  inputs?: string[];
}

/**
 * The one way to write files that a user names: all of them, or none. No output replaces one of the project's files or
 * an input, or lands where the next run would send it as description, whatever links lead there.
 */
export async function writeOutputs(outputs: Map<string, string | Uint8Array>, { folder, inputs = [] }: Surroundings) {
  const { system = [], catalogues = [], weights } = filesOf(await readConfig(folder));
  const inProject = (path: string): string => resolve(folder, path);
  const { filesRead } = await import("../documents/read-description.js");
  // A description that cannot be read is still guarded by the paths that name it.
  const described = await filesRead(system.map(inProject)).catch(() => []);
  const own = [STORE_FILE, CONFIG_FILE, ...system, ...catalogues, weights].filter((path) => path !== undefined);
  const guarded = new Set([...own.map(inProject), ...described, ...inputs].map(realPath));
  const folders = system.map((path) => realPath(inProject(path)));

  for (const path of outputs.keys()) {
    const refuse = (cause: string) => new ReqfuseError(`${path} ${cause}`, { file: path });
    if (guarded.has(realPath(path)))
      throw refuse("is one of the project's own files, or an input. Write to another file.");
    const places = [realPath(path), join(realPath(dirname(path)), basename(path))];
    if (folders.some((each) => places.some((place) => wouldBeRead(place, each)))) {
      throw refuse("would become part of the description, and go to the models. Write to a file outside that folder.");
    }
  }
  for (const [path, content] of outputs) writeWhole(path, content);
}
