import { statSync } from "node:fs";
import { join } from "node:path";
import { descriptionFiles } from "../../documents/description-files.js";
import { digest } from "../../domain/digest.js";
import { ReqfuseError } from "../../domain/errors.js";
import type { Settings, StoredDescription } from "../../domain/records.js";
import type { Store } from "../../store/store.js";
import { CONFIG_FILE, fromProject } from "./layout.js";

// A stamp is a digest of files' sizes and times. It is taken before they are read, so an edit meanwhile is not missed.

export async function readSystem(folder: string, system: string[]): Promise<StoredDescription> {
  const stamp = await systemStamp(folder, system);
  const { readDescription } = await import("../../documents/read-description.js");
  const description = await readDescription(system.map((path) => fromProject(folder, path)));
  return { ...description, version: digest(description.passages.map(({ id, heading }) => [id, heading])), stamp };
}

/**
 * Takes up edits to `reqfuse.yaml` and to the description, so that a requirement shows as stale as soon as its passage
 * changes. It costs a few `stat` calls when nothing has. Files that are out of reach leave the project's own copy in use.
 */
export async function refreshSettings(store: Store, folder: string): Promise<Settings & { note?: string }> {
  const stamp = stampOf([join(folder, CONFIG_FILE)]);
  let settings = store.fact("settings");
  if (settings?.stamp !== stamp) {
    const { system = [], parameters = {}, method, weights } = await (await import("./file.js")).readConfig(folder);
    settings = { system, parameters, method, weights, stamp };
    store.setFact("settings", settings);
  }

  const { system } = settings;
  let note: string | undefined;
  try {
    if (system.length > 0 && (await systemStamp(folder, system)) !== store.fact("description")?.stamp) {
      store.setDescription(await readSystem(folder, system));
    }
  } catch (error) {
    if (!(error instanceof ReqfuseError) || error.code === "failed") throw error;
    note = `Edits to the description cannot be seen, so the project's own copy is used. ${error.message}`;
  }
  return { ...settings, note, stamp: digest(stamp, store.fact("description")?.stamp) };
}

const systemStamp = async (folder: string, system: string[]): Promise<string> =>
  digest(system, stampOf(await descriptionFiles(system.map((path) => fromProject(folder, path)))));

function stampOf(files: string[]): string {
  const stats = files.map((file) => statSync(file, { throwIfNoEntry: false }));
  return digest(stats.map((stat) => [stat?.size, stat?.mtimeMs]));
}
