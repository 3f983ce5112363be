import type { Catalog } from "../../domain/catalog.js";
import { byId } from "../../domain/collections.js";
import { ReqfuseError } from "../../domain/errors.js";
import type { StoredCatalog } from "../../domain/records.js";
import type { Store } from "../../store/store.js";
import { intoProject } from "../config/layout.js";
import type { CatalogEntry } from "../config/schema.js";
import { placeOf } from "./entries.js";
import { publishedIdOf } from "./reconcile.js";

/** The project's catalogue that comes from the same place. */
export const catalogAt = (store: Store, entry: CatalogEntry): StoredCatalog | undefined =>
  store.catalogs.all().find((stored) => placeOf(stored) === placeOf(entry));

/** The project's catalogue whose every control is in this content word for word, as when its file has moved. */
export function catalogWithin(store: Store, content: Catalog): StoredCatalog | undefined {
  const listed = byId(content.controls);
  const controls = store.controls.all().filter(({ scope }) => scope !== "removed");
  return store.catalogs.all().find(({ name }) => {
    const own = controls.filter(({ catalogName }) => catalogName === name);
    return own.length > 0 && own.every((control) => listed.get(publishedIdOf(control))?.text === control.text);
  });
}

/** The catalogue that the user says an entry is a new version of, by its short name or its source. */
export function catalogToUpdate(store: Store, folder: string, entry: CatalogEntry, updates: string): StoredCatalog {
  const catalogs = store.catalogs.all();
  const target =
    store.catalogs.get(updates) ??
    catalogs.find(({ source }) => [updates, intoProject(folder, updates)].includes(source));
  const fields = { setting: "updates", choices: catalogs.map(({ name }) => name) };
  if (!target) throw new ReqfuseError(`The project has no catalogue "${updates}" to update.`, fields);
  const own = catalogAt(store, entry);
  if (own && own !== target) {
    throw new ReqfuseError(
      `${own.source} is already the catalogue "${own.name}", with controls of its own, so it cannot update "${target.name}".`,
      fields,
    );
  }
  return target;
}
