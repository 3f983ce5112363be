import { readCatalog } from "../../catalogs/read-catalog.js";
import { selectControls } from "../../catalogs/select.js";
import type { Catalog } from "../../domain/catalog.js";
import { byId } from "../../domain/collections.js";
import type { ProjectControl, StoredDescription } from "../../domain/records.js";
import type { Store } from "../../store/store.js";
import { fromProject, isUrl } from "./layout.js";
import type { Config } from "./schema.js";
import { readSystem, setDescription } from "./settings.js";

/** The description and the controls as they are on disk now. */
export interface Sources {
  description: StoredDescription | undefined;
  /** Every control that the project will have, with its scope brought up to date. */
  controls: ProjectControl[];
  download: { source: string; catalog: Catalog } | undefined;
  /** What was left out of the description and the catalogue. */
  omissions: string[];
}

/** Reads what the config names, and changes nothing. A URL is fetched once, and again only with `refetch`. */
export async function readSources(store: Store, folder: string, config: Config, refetch: boolean): Promise<Sources> {
  const description = config.system?.length ? await readSystem(folder, config.system) : undefined;
  const known = store.controls.all();
  const omissions = description?.omissions ?? [];
  if (!config.controls) return { description, controls: known, download: undefined, omissions };

  const { source = "builtin", select, catalog: base } = config.controls;
  const kept = store.fact("download");
  const catalog =
    kept?.source === source && !refetch
      ? kept.catalog
      : await readCatalog(fromProject(folder, source), { catalog: base && fromProject(folder, base) });
  const controls = reconcile(known, { source, catalog, select });
  const download = isUrl(source) ? { source, catalog } : undefined;
  return { description, controls, download, omissions: [...omissions, ...(catalog.omissions ?? [])] };
}

/** A control that is out of scope is kept only if it has been drafted or decided on. */
export function stageSources(store: Store, sources: Sources): void {
  if (sources.description) setDescription(store, sources.description);
  if (sources.download) store.setFact("download", sources.download);
  const wanted = byId(sources.controls);
  const used = ({ id }: ProjectControl): boolean => store.answers.of(id).length + store.proposals.of(id).length > 0;
  const decided = new Set(
    store.decisions.since(0).flatMap((decision) => ("control" in decision ? [decision.control] : [])),
  );
  const idle = sources.controls.filter(
    (control) => control.scope !== "selected" && !decided.has(control.id) && !used(control),
  );
  for (const { id } of idle) wanted.delete(id);
  store.controls.remove(idle);
  store.controls.put(wanted.values());
}

/** A control that is no longer selected stays in the project, so that a catalogue can be drafted a part at a time. */
function reconcile(
  known: ProjectControl[],
  { source, catalog, select }: { source: string; catalog: Catalog; select: string[] | undefined },
): ProjectControl[] {
  const { title, version } = catalog;
  const listed = byId(catalog.controls);
  const selected = byId(selectControls(catalog.controls, select));
  const ids = new Set([...known.map(({ id }) => id), ...selected.keys()]);
  const had = byId(known);
  return [...ids].flatMap((id): ProjectControl[] => {
    const control = listed.get(id);
    if (control)
      return [{ ...control, catalog: { title, version }, source, scope: selected.has(id) ? "selected" : "unselected" }];
    const old = had.get(id);
    if (!old) return [];
    const dropped = old.scope === "removed" || old.source === source || old.catalog.title === title;
    return [{ ...old, scope: dropped ? "removed" : "unselected" }];
  });
}
