import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { isApproved } from "../domain/baseline.js";
import { catalogEntries } from "../domain/catalog-entries.js";
import { ReqfuseError } from "../domain/errors.js";
import type { Specification } from "../domain/specification.js";
import { plural } from "../domain/wording.js";
import { readInput } from "../files/input-file.js";
import { parseJson } from "../files/json.js";
import { textOf } from "../files/text.js";
import { isUrl } from "../files/url.js";
import { findBaseline } from "../review/state.js";
import { checkSpecification, parseSpecification } from "../specification/check.js";
import type { Demands } from "../specification/demands.js";
import { frozenSpecification } from "../specification/frozen.js";
import type { Problem } from "../specification/problem.js";
import { hasStore } from "../store/local/open.js";
import { controlsToday } from "./catalogs/compare.js";
import { sourceOf } from "./catalogs/entries.js";
import { readConfig } from "./config/file.js";
import { CONFIG_FILE } from "./config/layout.js";
import { override } from "./config/overrides.js";
import { requireConsent } from "./consent/consent.js";
import { namedIn } from "./consent/uses.js";
import { isAddition } from "./description/additions.js";
import { citableIn, readSystem } from "./description/read-system.js";
import { loadState } from "./project/load-state.js";
import { lookAtProject } from "./project/work-on-project.js";
import type { RunOptions } from "./run/run.js";

export interface CheckDemands extends Pick<Demands, "verified"> {
  /** The name of a baseline, from which nothing may differ. */
  baseline?: string;
}

/** `baseline` may also be the path of its `json` export, for where there is no store. */
export interface CheckOptions
  extends CheckDemands,
    Pick<RunOptions, "project" | "system" | "controls" | "select" | "catalog" | "onNote" | "trust" | "consent"> {}

/**
 * What is wrong with a `json` export. It needs no store. The description, the catalogue and the parameters are compared
 * too, if the options or a `reqfuse.yaml` name them; a catalogue at a URL only if the options do.
 */
export async function check(file: string, options: CheckOptions = {}): Promise<Problem[]> {
  const folder = options.project ?? (existsSync(join(dirname(file), CONFIG_FILE)) ? dirname(file) : ".");
  if (!existsSync(folder)) throw new ReqfuseError(`There is no folder ${folder}. Correct --project, or leave it out.`);
  const specification = await readSpecification(file);
  const baseline = options.baseline === undefined ? undefined : await baselineIn(folder, options.baseline);
  const { system, controls, parameters } = override(await readConfig(folder), options, folder);

  const description = system?.length
    ? await lookAtProject(folder, (store) => readSystem(folder, system, store))
    : undefined;
  const entries = catalogEntries({ controls });
  const compared =
    options.controls === undefined ? entries.filter((entry) => !isUrl(sourceOf(entry))) : entries.slice(-1);
  // Files are only compared here, and go nowhere. A profile's catalogue may still have to be downloaded.
  const catalogues = compared.map(({ catalog }) => catalog).filter((source) => source && isUrl(source));
  await requireConsent({ catalogues }, { ...options, project: folder, named: namedIn(options, folder), dryRun: true });

  const edited = description !== undefined && description.version !== specification.system.version;
  const unassessed = edited && specification.production.runs.some(({ viewpoint }) => viewpoint);
  if (!description)
    options.onNote?.("No description was compared: name it with --system, or the project with --project.");
  else if (edited && !unassessed) {
    options.onNote?.(
      'The description has changed since the export. Only cited passages were compared; "reqfuse run" drafts for what is new.',
    );
  }
  const frozen = baseline?.baseline;
  if (baseline && !(frozen && isApproved(frozen))) {
    const why = frozen?.approvals.length ? ": the server could not verify who approved it" : "";
    options.onNote?.(`${options.baseline} is not an approved baseline${why}.`);
  }
  const { verified } = options;
  const unranked = specification.requirements.filter(({ priority }) => priority === null).length;
  if (verified && verified !== "all" && unranked > 0)
    options.onNote?.(`No evidence was required for ${plural(unranked, "requirement")} without a priority.`);
  const cited = specification.requirements.flatMap(({ passages }) => passages);
  // Answers and notes are kept in the store. Without it, nothing shows that one has changed.
  const unknowable = hasStore(folder) ? [] : cited.filter(isAddition);
  const current = {
    passages: description && [...citableIn(description, cited), ...unknowable],
    controls: compared.length > 0 ? await controlsToday(specification.controls, folder, compared) : undefined,
    parameters,
    unassessed,
  };
  return checkSpecification(specification, current, { verified, baseline, at: new Date().toISOString() });
}

export const readSpecification = async (file: string): Promise<Specification> =>
  parseSpecification(parseJson(textOf(await readInput(file)), file), file);

const baselineIn = (folder: string, name: string): Promise<Specification> =>
  lookAtProject(folder, async (store) => {
    const state = loadState(store);
    const isFile = !findBaseline(state, name) && (existsSync(name) || /\.json$/i.test(name));
    return isFile ? readSpecification(name) : frozenSpecification(state, name);
  });
