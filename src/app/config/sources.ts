import { catalogEntries } from "../../domain/catalog-entries.js";
import type { StoredDescription } from "../../domain/records.js";
import type { Store } from "../../store/store.js";
import { type CatalogRequest, type Catalogs, readCatalogs } from "../catalogs/catalogs.js";
import { describeChanges } from "../catalogs/changes.js";
import { stageCatalogs } from "../catalogs/stage.js";
import { readSystem, setDescription } from "../description/read-system.js";
import type { Config } from "./schema.js";

/** The description and the catalogues as they are on disk now. Its notes say what was left out, and what has changed. */
export interface Sources extends Catalogs {
  description: StoredDescription | undefined;
}

/** Reads what the config names, and changes nothing. */
export async function readSources(
  store: Store,
  folder: string,
  config: Config,
  request: CatalogRequest,
): Promise<Sources> {
  const description = config.system?.length ? await readSystem(folder, config.system, store) : undefined;
  const catalogs = await readCatalogs(store, folder, catalogEntries(config), request);
  const changes = describeChanges(store.controls.all(), catalogs.controls);
  return { ...catalogs, description, notes: [...(description?.omissions ?? []), ...catalogs.notes, ...changes] };
}

export function stageSources(store: Store, sources: Sources): void {
  if (sources.description) setDescription(store, sources.description);
  stageCatalogs(store, sources.catalogs, sources.controls);
}
