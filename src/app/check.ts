import { readCatalog } from "../catalogs/read-catalog.js";
import { selectControls } from "../catalogs/select.js";
import type { Catalog, Control } from "../domain/catalog.js";
import { byId } from "../domain/collections.js";
import type { Specification } from "../domain/specification.js";
import { checkSpecification, type Problem, parseSpecification } from "../export/check.js";
import { readInput } from "../files/input-file.js";
import { parseJson } from "../files/json.js";
import { textOf } from "../files/text.js";
import { readConfig } from "./config/file.js";
import { fromProject, isUrl } from "./config/layout.js";
import { override } from "./config/overrides.js";
import { readSystem } from "./config/settings.js";
import type { RunRequest } from "./run/prepare.js";

export type CheckOptions = Pick<RunRequest, "project" | "system" | "controls" | "select" | "catalog">;

/**
 * What is wrong with a `json` export. It needs no store. The description and the catalogue are compared too, if the
 * options or a `reqfuse.yaml` name them; a catalogue at a URL only if the options do.
 */
export async function check(file: string, options: CheckOptions = {}): Promise<Problem[]> {
  const { project: folder = "." } = options;
  const specification = parseSpecification(parseJson(textOf(await readInput(file)), file), file);
  const { system, controls } = override(await readConfig(folder), options, folder);
  const { source = "builtin", select, catalog: base } = controls ?? {};
  const comparable = controls && (options.controls !== undefined || !isUrl(source));
  const catalog =
    comparable && (await readCatalog(fromProject(folder, source), { catalog: base && fromProject(folder, base) }));
  return checkSpecification(specification, {
    passages: system?.length ? (await readSystem(folder, system)).passages : undefined,
    controls: catalog ? controlsToday(specification, catalog, select) : undefined,
  });
}

/** The selection, and whatever else the export accounts for: earlier selections, and controls of other catalogues. */
function controlsToday(
  { controls: exported }: Specification,
  catalog: Catalog,
  select: string[] | undefined,
): Control[] {
  const listed = byId(catalog.controls);
  const others = exported.flatMap(
    (control) => listed.get(control.id) ?? (control.catalog.title === catalog.title ? [] : control),
  );
  return [...byId([...selectControls(catalog.controls, select), ...others]).values()];
}
