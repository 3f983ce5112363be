import { catalogEntries } from "../../domain/catalog-entries.js";
import { ReqfuseError } from "../../domain/errors.js";
import type { ProjectControl } from "../../domain/records.js";
import { Briefing } from "../../drafting/briefing.js";
import type { Store } from "../../store/store.js";
import { controlsSetting } from "../catalogs/entries.js";
import { readConfig, saveConfig } from "../config/file.js";
import { isAmong } from "../config/layout.js";
import { override } from "../config/overrides.js";
import type { Config } from "../config/schema.js";
import { readSources, stageSources } from "../config/sources.js";
import { type ConsentOptions, readWithConsent } from "../consent/consent.js";
import { filesOf, namedIn } from "../consent/uses.js";
import { Regrouper } from "../merge/regroup.js";
import { type Outcome, outcomeOf } from "../project/outcome.js";
import { lookAtProject, workOnProject } from "../project/work-on-project.js";
import { allOrHalt } from "../run/concurrency.js";
import { type Observer, ProgressTracker } from "../run/progress.js";
import type { ModelRoles } from "../run/roles.js";
import { modelsIn, openModels, rolesOf } from "../run/roles.js";
import type { RunOptions } from "../run/run.js";
import { passSteps } from "../run/steps.js";
import { type ImportedFile, readFiles } from "./files.js";
import { storeRequirements, storeStatements } from "./records.js";
import { applyWorksheet } from "./worksheet.js";

type Shared =
  | "project"
  | "system"
  | "controls"
  | "select"
  | "catalog"
  | "updates"
  | "merger"
  | "critics"
  | "concurrency"
  | "budget";

export interface ImportOptions extends Pick<RunOptions, Shared | "signal" | "env">, Observer, ConsentOptions {
  /** The model of runs whose file names none. It is a label, and is never called. */
  model?: string;
  /** Who made the decisions that a file holds, where its rows do not say. */
  by?: string;
}

/**
 * Takes in statements made elsewhere, the team's own requirements, or a filled-in worksheet: all the files or none.
 * It merges by text, and calls a model only if `merger` or `critics` names one.
 */
export async function importFiles(paths: string[], options: ImportOptions = {}): Promise<Outcome> {
  const { project: folder = ".", by } = options;
  return workOnProject(folder, async (store) => {
    const { before, after, roles, access, sources, files, notes } = await prepareImport(store, paths, options);
    if (roles) options.onAccess?.(access);
    return withModels(store, { config: after, roles }, options, async (complete) => {
      const problems = await store.write(() => {
        stageSources(store, sources);
        return take(store, files, by);
      });
      saveConfig(folder, { before, after });
      for (const note of notes) options.onNote?.(note);
      return outcomeOf(store, folder, [...problems, ...(await complete())], options);
    });
  });
}

/** How each file would be read, and what would be left out. Changes nothing. */
export const previewImport = (paths: string[], options: ImportOptions = {}): Promise<string[]> =>
  lookAtProject(
    options.project ?? ".",
    async (store) => (await prepareImport(store, paths, { ...options, dryRun: true })).notes,
  );

async function prepareImport(store: Store, paths: string[], options: ImportOptions & { dryRun?: boolean }) {
  const { project: folder = ".", system, controls, select, catalog, model } = options;
  if (paths.length === 0) throw new ReqfuseError("Name a file to import.");
  const before = await readConfig(folder);
  const after = override(before, { system, controls, select, catalog }, folder);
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
  const roles = judgesOf(after, options);
  // Models are sent the project's description, whether or not its files are read again.
  const uses = {
    ...filesOf(roles ? { ...toRead, system: after.system } : toRead),
    models: roles && modelsIn(roles).map(({ spec }) => spec),
  };
  const command = { ...options, named: namedIn(options, folder) };
  const { access, sources } = await readWithConsent(uses, command, () => readSources(store, folder, toRead, options));
  if (unread) after.controls = controlsSetting(sources.entries);
  const named = controls === undefined ? undefined : sources.catalogs.at(-1)?.name;
  const files = await readFiles(paths, { model, controls: meantBy(named, sources.controls) });
  return {
    before,
    after,
    roles,
    access,
    sources,
    files,
    notes: [...sources.notes, ...files.map(({ summary }) => summary)],
  };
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

/** Undefined when the import calls no model. The drafters only lend their endpoints to a merger or critic of their name. */
function judgesOf({ models }: Config, { merger, critics = [] }: ImportOptions): ModelRoles | undefined {
  if ((merger ?? "text") === "text" && critics.length === 0) return undefined;
  return { ...rolesOf({ models, merger: merger ?? "text", critics }), drafters: [] };
}

function take(store: Store, files: ImportedFile[], by: string | undefined): string[] {
  const gained = files.flatMap(({ path, content }) => {
    if (content.kind === "worksheet") return [];
    return content.kind === "statements"
      ? storeStatements(store, content, path)
      : storeRequirements(store, content, { path, by });
  });
  const regrouper = new Regrouper(store);
  const changed = new Set(gained);
  for (const control of store.controls.all()) if (changed.has(control.id)) regrouper.byText(control);
  return files.flatMap(({ path, content }) =>
    content.kind === "worksheet" ? applyWorksheet(store, { path, rows: content.rows, by }) : [],
  );
}

/** Opens any merger and critics before `work` stores anything, and hands it the function that puts them to work. */
async function withModels<Result>(
  store: Store,
  { config, roles }: { config: Config; roles: ModelRoles | undefined },
  options: ImportOptions,
  work: (complete: () => Promise<string[]>) => Promise<Result>,
): Promise<Result> {
  const { signal, env, concurrency = config.concurrency, budget = config.budget } = options;
  if (!roles) return work(async () => []);

  const [{ createPool }, { Passes }] = await Promise.all([
    import("../../models/pool.js"),
    import("../merge/passes.js"),
  ]);
  const progress = new ProgressTracker(options);
  const pool = createPool({
    ledger: store.replies,
    folder: options.project,
    concurrency,
    budget: budget ?? undefined,
    timeoutSeconds: config.timeoutSeconds,
    signal,
    env,
    onEvent: progress.onEvent,
  });
  try {
    const model = await openModels(pool, modelsIn(roles));
    const names = { merger: roles.merger?.spec.name ?? null, critics: roles.critics.map(({ spec }) => spec.name) };
    return await work(async () => {
      const briefing = new Briefing(store.description() ?? { title: "", passages: [] });
      const halt = () => pool.close();
      const passes = new Passes({ store, model, briefing, progress, halt }, names.merger);
      const merges = store.controls.all().map((control) => {
        const steps = passSteps(store, names, control);
        progress.expect(steps.length);
        return passes.carryOut(control, steps);
      });
      await allOrHalt(merges, halt);
      return [...progress.failures.keys()];
    });
  } finally {
    await pool.close();
  }
}
