import type { Catalog } from "../../domain/catalog.js";
import { catalogName } from "../../domain/catalog-name.js";
import { ReqfuseError } from "../../domain/errors.js";
import type { ProjectControl, StoredCatalog } from "../../domain/records.js";
import { formatList } from "../../domain/wording.js";
import { isUrl } from "../../files/url.js";
import type { Store } from "../../store/store.js";
import type { CatalogEntry } from "../config/schema.js";
import { placeOf, readEntry, sourceOf } from "./entries.js";
import { catalogAt, catalogToUpdate, catalogWithin } from "./identify.js";
import { reconcile } from "./reconcile.js";
import { usedControls } from "./stage.js";

export interface Catalogs {
  /** What `reqfuse.yaml` is to list, without the entries that a moved or updated catalogue has replaced. */
  entries: CatalogEntry[];
  catalogs: StoredCatalog[];
  /** Every control that the project will have, with its scope brought up to date. */
  controls: ProjectControl[];
  notes: string[];
}

/** The options that this command gave for the last catalogue entry. */
export interface CatalogRequest {
  /** Set when it was named, which fetches a URL again. */
  controls?: string;
  updates?: string;
}

interface Found {
  entry: CatalogEntry;
  /** The stored catalogue that this entry matches. Undefined for a new one. */
  stored?: StoredCatalog;
  /** Undefined when its file is unavailable. */
  content?: Catalog;
}

/** Reads the catalogues, and compares them with the project's. Changes nothing. */
export async function readCatalogs(
  store: Store,
  folder: string,
  entries: CatalogEntry[],
  request: CatalogRequest,
): Promise<Catalogs> {
  if (request.updates !== undefined && request.controls === undefined)
    throw new ReqfuseError(`Name the new version that updates "${request.updates}".`, { setting: "controls" });
  if (entries.length === 0) return { entries, catalogs: [], controls: store.controls.all(), notes: [] };

  const notes: string[] = [];
  // If the only catalogue was never used, it was probably a mistake, so naming another replaces it.
  const corrects =
    request.controls !== undefined && entries.length === 2 && !entries[0]?.name && usedControls(store).size === 0;
  const found = await findAll(store, folder, entries.slice(corrects ? 1 : 0), request, notes);
  const names = store.catalogs.all().map(({ name }) => name);
  const controls = store.controls.all().filter(({ source }) => !corrects || source === null || found[0]?.stored);
  const result: Catalogs = { entries: [], catalogs: [], controls, notes };
  for (const { entry, stored, content } of found) {
    const [source, { sheet, select }] = [sourceOf(entry), entry];
    const wanted = entry.name && !names.includes(entry.name) ? entry.name : undefined;
    const name = stored?.name ?? wanted ?? catalogName({ source, sheet }, names);
    if (!stored && !corrects && store.catalogs.all().length > 0) {
      const others = formatList(names.map((other) => `"${other}"`));
      notes.push(
        `${source} is added as the catalogue "${name}", beside ${others}. If it is a new version, name the catalogue that it updates.`,
      );
    }
    if (!stored) names.push(name);
    result.entries.push(found.length > 1 || entry.name ? { ...entry, name } : entry);
    const listed = content?.controls.map(({ id }) => id) ?? stored?.listed;
    result.catalogs.push({ name, source, sheet, listed, download: isUrl(source) ? content : undefined });
    if (content) result.controls = reconcile(result.controls, { name, source, content, select });
    notes.push(...(content?.omissions ?? []));
  }
  const isListed = ({ catalogName }: ProjectControl): boolean =>
    result.catalogs.some(({ name }) => name === catalogName);
  result.controls = result.controls.map((control) =>
    control.scope === "selected" && !isListed(control) ? { ...control, scope: "unselected" } : control,
  );
  return result;
}

/** Goes from the last entry to the first, since a later one may replace one whose file is gone. */
async function findAll(
  store: Store,
  folder: string,
  entries: CatalogEntry[],
  request: CatalogRequest,
  notes: string[],
): Promise<Found[]> {
  const found: Found[] = [];
  for (const entry of entries.toReversed()) {
    const isLast = found.length === 0;
    const updates = isLast ? request.updates : undefined;
    const stored = updates === undefined ? catalogAt(store, entry) : catalogToUpdate(store, folder, entry, updates);
    const successor = found.find(
      (later) => (stored && later.stored === stored) || placeOf(later.entry) === placeOf(entry),
    );
    if (successor) {
      successor.entry = { ...successor.entry, select: successor.entry.select ?? entry.select };
      continue;
    }
    try {
      const download = isLast && request.controls !== undefined ? undefined : stored?.download;
      const content = download ?? (await readEntry(folder, entry));
      const moved = stored ? undefined : catalogWithin(store, content);
      found.push({
        entry,
        content,
        stored: found.some((later) => later.stored === moved) ? stored : (stored ?? moved),
      });
    } catch (error) {
      if (isLast || !stored || !(error instanceof ReqfuseError)) throw error;
      notes.push(`The stored copy of the catalogue "${stored.name}" is used. ${error.message}`);
      found.push({ entry, stored });
    }
  }
  return found.reverse();
}
