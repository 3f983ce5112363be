import { ReqfuseError } from "../../domain/errors.js";
import { plural } from "../../domain/wording.js";
import type { Store } from "../../store/store.js";
import { controlsSetting } from "../catalogs/entries.js";
import { readConfig, saveConfig } from "../config/file.js";
import { override } from "../config/overrides.js";
import { SourceEdits } from "../config/settings.js";
import { readSources, stageSources } from "../config/sources.js";
import { type ConsentOptions, readWithConsent } from "../consent/consent.js";
import { filesOf, namedIn } from "../consent/uses.js";
import { recordImport } from "../import/history.js";
import type { ImportPlan } from "../import/import.js";
import { lookAtProject, workOnProject } from "../project/work-on-project.js";
import type { RunOptions } from "../run/run.js";
import { carryValues, offerRequirements } from "./offer.js";
import { readBaseline, type SourceBaseline } from "./read-baseline.js";

export interface ReuseOptions
  extends Pick<RunOptions, "project" | "system" | "controls" | "select" | "catalog">,
    ConsentOptions {
  /** Needed for a project's folder that has several. */
  baseline?: string;
  /** Who carries the parameters' values over. Default: the operating system's user. */
  by?: string;
  /** Only say what each requirement and value would become. */
  dryRun?: boolean;
}

/** What each of the baseline's requirements and values became. */
export type Reused = ImportPlan["files"][number] & Pick<ImportPlan, "notes">;

function take(store: Store, source: SourceBaseline, by: string | undefined): Pick<Reused, "summary" | "rows"> {
  const { system, requirements, parameters, retired } = source.specification;
  const label = `${system.title}, baseline ${source.name}`;
  const rejections = source.rejections ?? retired.filter(({ replacedBy }) => !replacedBy);
  const rows = recordImport(
    store,
    { files: [label], by, rejections: rejections.map(({ text, reason }) => ({ text, reason })) },
    () => [...offerRequirements(store, source), ...carryValues(store, source, by)],
  );
  const counts = [
    plural(requirements.length, "requirement"),
    plural(Object.keys(parameters).length, "value"),
    plural(rejections.length, "rejection"),
  ];
  return { summary: `${label}: ${counts.join(", ")}`, rows };
}

const NO_REJECTIONS =
  "An export has the reasons for retired requirements, but not the private reasons for rejection. Those come only from the project's folder.";

/**
 * Offers the requirements of another system's baseline as candidates, from its project's folder or its `json` export.
 * It calls no model: the next run adapts them to this system. `undoImport` reverses it.
 */
export async function reuse(path: string, options: ReuseOptions = {}): Promise<Reused> {
  const { project: folder = ".", system, controls, select, catalog, by, dryRun } = options;
  const source = await readBaseline(path, options.baseline);
  return (dryRun ? lookAtProject : workOnProject)(folder, async (store) => {
    if (store.fact("identity")?.id === source.specification.project)
      throw new ReqfuseError(
        "That is this project's own baseline. Name another project's, or another folder to start in.",
      );
    const before = await readConfig(folder);
    const named = { system, controls, select, catalog };
    const after = override(before, named, folder);
    const theirs = source.specification.controls;
    const isBuiltin = theirs.length > 0 && theirs.every(({ catalogName }) => catalogName === "builtin");
    if (isBuiltin && store.controls.all().length === 0) after.controls ??= { source: "builtin" };
    const { sources } = await readWithConsent(filesOf(after), { ...options, named: namedIn(named, folder) }, () =>
      readSources(store, folder, after, options),
    );
    after.controls = controlsSetting(sources.entries);
    // The values in reqfuse.yaml win over the baseline's, so the store must know them.
    const edits = new SourceEdits(store, folder, options);
    await edits.read();
    function work() {
      edits.stage();
      stageSources(store, sources);
      return take(store, source, by);
    }
    // Outside a write, its changes are only ever in memory.
    const taken = dryRun ? work() : await store.write(work);
    if (!dryRun) saveConfig(folder, { before, after });
    return { path, ...taken, problems: [], notes: [...sources.notes, ...(source.rejections ? [] : [NO_REJECTIONS])] };
  });
}
