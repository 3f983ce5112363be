import { readCatalog } from "../../catalogs/read-catalog.js";
import type { Catalog } from "../../domain/catalog.js";
import { fromProject } from "../config/layout.js";
import type { CatalogEntry, Config } from "../config/schema.js";

type Place = Pick<CatalogEntry, "source" | "sheet">;

export const sourceOf = ({ source = "builtin" }: Place): string => source;

/** Two sheets of one workbook are two catalogues. */
export const placeOf = (place: Place): string => JSON.stringify([sourceOf(place), place.sheet ?? []]);

/** All of a catalogue, whatever its entry selects. */
export function readEntry(folder: string, entry: CatalogEntry): Promise<Catalog> {
  const { catalog, sheet, columns } = entry;
  return readCatalog(fromProject(folder, sourceOf(entry)), {
    catalog: catalog && fromProject(folder, catalog),
    sheet,
    columns,
  });
}

/** One catalogue is written without a list. */
export const controlsSetting = (entries: CatalogEntry[]): Config["controls"] =>
  entries.length > 1 ? entries : entries[0];
