import { statSync } from "node:fs";
import { join } from "node:path";
import { descriptionFiles } from "../../documents/description-files.js";
import { digest } from "../../domain/digest.js";
import { ReqfuseError } from "../../domain/errors.js";
import type { StoredDescription } from "../../domain/records.js";
import type { Store } from "../../store/store.js";
import { CONFIG_FILE, fromProject } from "./layout.js";
import type { Config } from "./schema.js";

export async function readSystem(folder: string, system: string[]): Promise<StoredDescription> {
  const { readDescription } = await import("../../documents/read-description.js");
  const description = await readDescription(system.map((path) => fromProject(folder, path)));
  return { ...description, version: digest(description.passages.map(({ id }) => id)) };
}

export function saveDescription(store: Store, description: StoredDescription): void {
  store.descriptions.put([description]);
  store.setFact("description", description.version);
}

export async function saveSettings(store: Store, folder: string, config: Config): Promise<void> {
  const { system = [], parameters = {}, method, weights } = config;
  store.setFact("settings", { system, parameters, method, weights, stamp: await stampOf(folder, system) });
}

/**
 * Takes up edits to `reqfuse.yaml` and to the description, so that a requirement shows as stale as soon as its passage
 * changes. It costs a few `stat` calls when nothing has. Files that are out of reach leave the project's own copy in use.
 */
export async function refreshSettings(store: Store, folder: string): Promise<void> {
  const saved = store.fact("settings");
  if (saved?.stamp === (await stampOf(folder, saved?.system ?? []))) return;
  const config = await (await import("./file.js")).readConfig(folder);
  const description = config.system?.length ? await readSystem(folder, config.system).catch(outOfReach) : undefined;
  if (description) store.write(() => saveDescription(store, description));
  await saveSettings(store, folder, config);
}

async function stampOf(folder: string, system: string[]): Promise<string> {
  const files = await descriptionFiles(system.map((path) => fromProject(folder, path))).catch(outOfReach);
  const stats = [join(folder, CONFIG_FILE), ...(files ?? [])].map((file) => statSync(file, { throwIfNoEntry: false }));
  return digest(stats.map((stat) => [stat?.size, stat?.mtimeMs]));
}

function outOfReach(error: unknown): undefined {
  if (error instanceof ReqfuseError) return undefined;
  throw error;
}
