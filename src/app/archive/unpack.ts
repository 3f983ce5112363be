import { existsSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { ReqfuseError } from "../../domain/errors.js";
import { unreadable } from "../../files/input-file.js";
import { writeWhole } from "../../files/write-whole.js";
import { createStore } from "../../store/local/open.js";
import { readArchive } from "./archive.js";

/** Makes a local project of an archive, in a folder that is new or empty. */
export async function unpackProject(path: string, folder: string): Promise<void> {
  if (existsSync(folder) && (!statSync(folder).isDirectory() || readdirSync(folder).length > 0))
    throw new ReqfuseError(`${folder} is not an empty folder. Name a new one.`, { file: folder });
  // The file size limit does not apply, or a large project could be downloaded from a server but never unpacked.
  const bytes = await readFile(path).catch((error) => Promise.reject(unreadable(path, error)));
  const { files, ...project } = await readArchive({ name: path, bytes });
  mkdirSync(folder, { recursive: true });
  for (const [name, bytes] of files) writeWhole(join(folder, name), bytes);
  createStore(folder, project);
}
