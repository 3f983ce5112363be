import type { Control } from "../../domain/catalog.js";
import { unique } from "../../domain/collections.js";
import type { ProjectControl } from "../../domain/records.js";
import type { ControlAccount } from "../../domain/specification.js";
import type { CatalogEntry } from "../config/schema.js";
import { readEntry, sourceOf } from "./entries.js";
import { reconcile } from "./reconcile.js";

/** An export's controls as these catalogues have them today, and those that were selected since. Needs no store. */
export async function controlsToday(
  exported: ControlAccount[],
  folder: string,
  entries: CatalogEntry[],
): Promise<Control[]> {
  // An export of format 1 has no short names.
  let controls = exported.map(
    (control): ProjectControl => ({
      ...control,
      catalogName: control.catalogName ?? control.catalog.title,
      source: "",
      scope: "unselected",
    }),
  );
  const names = unique(controls.map(({ catalogName }) => catalogName));
  for (const entry of entries) {
    const [source, content] = [sourceOf(entry), await readEntry(folder, entry)];
    const own =
      controls.find(({ catalogName }) => catalogName === entry.name) ??
      (entry.name ? undefined : controls.find(({ catalog }) => catalog.title === content.title));
    const name =
      own?.catalogName ?? entry.name ?? (names.length === 1 && entries.length === 1 ? names[0] : undefined) ?? source;
    controls = reconcile(controls, { name, source, content, select: entry.select });
  }
  return controls.filter(({ scope }) => scope !== "removed");
}
