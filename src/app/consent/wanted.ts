import { existsSync, statSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { descriptionFiles } from "../../documents/description-files.js";
import type { Access } from "../../domain/access.js";
import { isWithin, realPath } from "../../files/real-path.js";
import { isUrl } from "../../files/url.js";
import { type ModelSpec, urlOf } from "../../models/spec.js";
import type { Environment } from "../../models/transport.js";

export interface WantedAccess extends Access {
  /** The ids of the settings that imply it. Naming all of those counts as consent to this too. */
  namedBy?: string[];
}

/** What a command would use. Paths are relative to the project, as in `reqfuse.yaml`. */
export interface Uses {
  system?: string[];
  /** Once the description has been read: the real paths of all its files, with those that they include or show. */
  described?: string[];
  catalogues?: (string | undefined)[];
  weights?: string;
  models?: ModelSpec[];
}

/** Every file and host that these lead to, each once. */
export async function accessFor(folder: string, uses: Uses, env: Environment): Promise<WantedAccess[]> {
  const { catalogues = [], weights, models = [] } = uses;
  const wanted = await descriptionAccess(folder, uses);
  for (const source of catalogues) {
    if (source === undefined || source === "builtin") continue;
    wanted.push(...(isUrl(source) ? [downloadOf(source)] : await catalogueAccess(folder, source)));
  }
  if (weights) wanted.push(fileAt("weights", folder, weights));
  wanted.push(...models.map((spec) => modelAccess(spec, folder, env)));
  return [...new Map(wanted.toReversed().map((each) => [each.id, each])).values()].reverse();
}

/** The ids that a user consents to by naming these. */
export const idsNaming = (folder: string, { system = [], catalogues = [], models = [] }: Uses): string[] => [
  ...[...system, ...catalogues].flatMap((source) => {
    if (source === undefined || source === "builtin") return [];
    return isUrl(source) ? downloadOf(source).id : pathId(resolve(folder, source));
  }),
  ...models.map((spec) => (isModelFile(spec) ? pathId(modelPath(spec, folder)) : modelId(spec))),
];

const pathId = (path: string): string => `path ${path}`;

async function descriptionAccess(folder: string, { system = [], described = [] }: Uses): Promise<WantedAccess[]> {
  const paths = system.map((entry) => resolve(folder, entry));
  const listed = await Promise.all(
    paths.map(async (path) => {
      // A path that cannot be listed is returned as it is. Reading it will report the error.
      const files = await descriptionFiles([path]).catch(() => [path]);
      return files.map((file) => fileAccess("description", realPath(file), { folder, paths: [path] }));
    }),
  );
  return [...listed.flat(), ...described.map((file) => fileAccess("description", file, { folder, paths }))];
}

async function catalogueAccess(folder: string, source: string): Promise<WantedAccess[]> {
  const path = resolve(folder, source);
  const { filesImportedBy } = await import("../../catalogs/oscal-imports.js");
  const files = [path, ...(await filesImportedBy(path))];
  return files.map((file) => fileAccess("catalogue", realPath(file), { folder, paths: [path] }));
}

function fileAt(kind: Access["kind"], folder: string, source: string): WantedAccess {
  const path = resolve(folder, source);
  return fileAccess(kind, realPath(path), { folder, paths: [path] });
}

/** Naming a path covers its target only if that is in the path's own folder or in the project. */
function fileAccess(
  kind: Access["kind"],
  file: string,
  { folder, paths }: { folder: string; paths: string[] },
): WantedAccess {
  const isNear = isWithin(file, realPath(folder)) || paths.some((path) => isWithin(file, apparentFolder(path, folder)));
  return { kind, target: file, id: `file ${file}`, namedBy: isNear ? paths.map(pathId) : undefined };
}

/** The folder that a path seems to be or to lie in. Links that may have come with the project are not followed. */
function apparentFolder(path: string, project: string): string {
  const folder = statSync(path, { throwIfNoEntry: false })?.isDirectory() ? path : dirname(path);
  const checkout = checkoutOf(resolve(project));
  return isWithin(folder, checkout) ? join(realPath(checkout), relative(checkout, folder)) : realPath(folder);
}

/** The project, or the Git repository or current folder that holds it. */
function checkoutOf(project: string): string {
  let checkout = project;
  for (let above = project; dirname(above) !== above; above = dirname(above)) {
    if (above === process.cwd() || existsSync(join(above, ".git"))) checkout = above;
  }
  return checkout;
}

function downloadOf(url: string): Access {
  const target = url.replace(/\/\/[^/?#\\]*@/, "//").replace(/[?#].*/s, "");
  return { kind: "download", target, id: `download ${target}` };
}

const isModelFile = ({ provider, model }: ModelSpec): boolean => provider === "local" && !model.startsWith("hf:");

const modelPath = ({ model }: ModelSpec, folder: string): string =>
  [resolve(folder, model)].find(existsSync) ?? resolve(model);

/**
 * Only the user can change a provider's default endpoint, through the environment, so the provider's name is enough.
 * Any other endpoint is identified by its full URL or ARN, since that may select the account.
 */
function modelId({ provider, model, url, name }: ModelSpec): string {
  return `model ${url ?? (provider === "local" || model.startsWith("arn:") ? name : provider)}`;
}

function modelAccess(spec: ModelSpec, folder: string, env: Environment): WantedAccess {
  if (isModelFile(spec)) return fileAt("model-file", folder, modelPath(spec, folder));
  const url = urlOf(spec, env);
  const hub = `https://huggingface.co/${spec.model.slice("hf:".length)}`;
  return { kind: url ? "host" : "download", target: url ?? hub, id: modelId(spec) };
}
