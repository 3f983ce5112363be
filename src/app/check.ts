import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { catalogEntries } from "../domain/catalog-entries.js";
import { ReqfuseError } from "../domain/errors.js";
import { readInput } from "../files/input-file.js";
import { parseJson } from "../files/json.js";
import { textOf } from "../files/text.js";
import { checkSpecification, type Problem, parseSpecification } from "../specification/check.js";
import { controlsToday } from "./catalogs/compare.js";
import { sourceOf } from "./catalogs/entries.js";
import { readConfig } from "./config/file.js";
import { CONFIG_FILE, isUrl } from "./config/layout.js";
import { override } from "./config/overrides.js";
import { requireConsent } from "./consent/consent.js";
import { namedIn } from "./consent/uses.js";
import { citableIn, readSystem } from "./description/read-system.js";
import { lookAtProject } from "./project/work-on-project.js";
import type { RunOptions } from "./run/run.js";

export interface CheckOptions
  extends Pick<RunOptions, "project" | "system" | "controls" | "select" | "catalog" | "onNote" | "trust" | "consent"> {}

/**
 * What is wrong with a `json` export. It needs no store. The description, the catalogue and the parameters are compared
 * too, if the options or a `reqfuse.yaml` name them; a catalogue at a URL only if the options do.
 */
export async function check(file: string, options: CheckOptions = {}): Promise<Problem[]> {
  const folder = options.project ?? (existsSync(join(dirname(file), CONFIG_FILE)) ? dirname(file) : ".");
  if (!existsSync(folder)) throw new ReqfuseError(`There is no folder ${folder}. Correct --project, or leave it out.`);
  const specification = parseSpecification(parseJson(textOf(await readInput(file)), file), file);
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

  if (!description)
    options.onNote?.("No description was compared: name it with --system, or the project with --project.");
  else if (description.version !== specification.system.version) {
    options.onNote?.(
      'The description has changed since the export. Only cited passages were compared; "reqfuse run" drafts for what is new.',
    );
  }
  return checkSpecification(specification, {
    passages:
      description &&
      citableIn(
        description,
        specification.requirements.flatMap(({ passages }) => passages),
      ),
    controls: compared.length > 0 ? await controlsToday(specification.controls, folder, compared) : undefined,
    parameters,
  });
}
