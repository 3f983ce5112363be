import { catalogEntries } from "../../domain/catalog-entries.js";
import { ReqfuseError } from "../../domain/errors.js";
import type { ProjectControl } from "../../domain/records.js";
import type { Store } from "../../store/store.js";
import { controlsSetting } from "../catalogs/entries.js";
import { readConfig } from "../config/file.js";
import { isAmong } from "../config/layout.js";
import { override } from "../config/overrides.js";
import type { Config } from "../config/schema.js";
import { readSources, type Sources } from "../config/sources.js";
import { readWithConsent } from "../consent/consent.js";
import { filesOf, namedIn } from "../consent/uses.js";
import { requireNoSecrets } from "../description/secrets.js";
import { modelsIn } from "../run/roles.js";
import { type ImportedFile, readFiles } from "./files.js";
import type { ImportOptions } from "./import.js";
import { type ImportModels, importRoles, withModels } from "./models.js";

interface PreparedImport extends Pick<ImportModels, "judge"> {
  config: { before: Config; after: Config };
  sources: Sources;
  files: ImportedFile[];
}

/** Reads the settings, the sources and the files, and hands them to `work`. Only an extractor's replies are stored by then. */
export async function withPrepared<Result>(
  store: Store,
  { paths, dryRun, ...options }: ImportOptions & { paths: string[]; dryRun?: boolean },
  work: (prepared: PreparedImport) => Promise<Result>,
): Promise<Result> {
  const { project: folder = ".", system, controls, select, catalog, model, sheet, columns } = options;
  if (paths.length === 0) throw new ReqfuseError("Name a file to import.");
  const isForCatalog = controls !== undefined && !paths.some((path) => /\.(xlsx|csv|tsv)$/i.test(path));
  const layout = { sheet, columns };
  const before = await readConfig(folder);
  const after = override(before, { system, controls, select, catalog, ...(isForCatalog && layout) }, folder);
  const own = paths.find((path) =>
    isAmong(path, [...(after.system ?? []), ...catalogEntries(after).map(({ source }) => source)], folder),
  );
  if (own)
    throw new ReqfuseError(`${own} is the project's description or catalogue. Import drafts or requirements instead.`);

  // A project's catalogue is read again by `run`, or when it is named: an import has no need of the file.
  const unread = (controls ?? select) !== undefined || store.controls.all().length === 0;
  const toRead = {
    system: system || !store.fact("description") ? after.system : [],
    controls: unread ? after.controls : undefined,
  };
  const { judges, extractor, all } = importRoles(after, options);
  // A merger or critic is sent the project's description, whether or not its files are read again.
  const uses = {
    ...filesOf(modelsIn(judges).length > 0 ? { ...toRead, system: after.system } : toRead),
    models: all.map(({ spec }) => spec),
  };
  const named = namedIn({ ...options, critics: [options.critics ?? [], options.extractor ?? []].flat() }, folder);
  const command = { ...options, named, dryRun: dryRun && !extractor };
  const { access, sources } = await readWithConsent(uses, command, () => readSources(store, folder, toRead, options));
  if (modelsIn(judges).length > 0) requireNoSecrets(sources.description ?? store.description(), after);
  if (all.length > 0) options.onAccess?.(access);
  if (unread) after.controls = controlsSetting(sources.entries);
  const known = meantBy(controls === undefined ? undefined : sources.catalogs.at(-1)?.name, sources.controls);
  return withModels(store, { config: after, options }, async ({ extractor, judge }) => {
    const files = await readFiles(paths, {
      model,
      extractor,
      issueKeys: issueKeysOf(store),
      controls: known,
      ...(!isForCatalog && layout),
    });
    return work({ config: { before, after }, sources, files, judge });
  });
}

/** In files that come with a catalogue, a published id means that catalogue's control, though another has the bare id. */
function meantBy(catalog: string | undefined, controls: ProjectControl[]): ProjectControl[] {
  const shared = new Set(
    controls.flatMap(({ catalogName, publishedId }) => (catalogName === catalog && publishedId) || []),
  );
  return controls.filter(
    (control) => control.catalogName === catalog || !shared.has(control.publishedId ?? control.id),
  );
}

function issueKeysOf(store: Store): Set<string> | undefined {
  const log = store.decisions.since(0);
  if (!log.some((decision) => "requirementKey" in decision)) return undefined;
  return new Set(log.flatMap((decision) => (decision.kind === "link-issue" ? decision.issue.key : [])));
}
