import { existsSync, statSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import type { Access } from "../../domain/access.js";
import { isWithin, realPath } from "../../files/real-path.js";
import { type ModelSpec, urlOf } from "../../models/spec.js";
import type { Environment } from "../../models/transport.js";
import { isUrl } from "../config/layout.js";

export interface WantedAccess extends Access {
  /** The id of the setting that leads to it, if whoever names that setting can be taken to mean this too. */
  namedBy?: string;
}

/** What a command would use. Paths are relative to the project, as in `reqfuse.yaml`. */
export interface Uses {
  system?: string[];
  catalogues?: (string | undefined)[];
  weights?: string;
  models?: ModelSpec[];
}

/** Every file and host that these lead to, each once. */
export async function accessFor(folder: string, uses: Uses, env: Environment): Promise<WantedAccess[]> {
  const { system = [], catalogues = [], weights, models = [] } = uses;
  const wanted: WantedAccess[] = [];
  for (const entry of system) {
    const { filesRead } = await import("../../documents/read-description.js");
    const path = resolve(folder, entry);
    // What cannot be read is listed by its name. Its reader will say what is wrong with it.
    const files = await filesRead([path]).catch(() => [realPath(path)]);
    for (const file of files) wanted.push(fileAccess("description", file, { folder, path }));
  }
  for (const source of catalogues) {
    if (source === undefined || source === "builtin") continue;
    wanted.push(isUrl(source) ? downloadOf(source) : fileAt("catalogue", folder, source));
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

function fileAt(kind: Access["kind"], folder: string, source: string): WantedAccess {
  const path = resolve(folder, source);
  return fileAccess(kind, realPath(path), { folder, path });
}

/** A path stands for the files in or beside it, and in the project. A link that leads elsewhere needs its own consent. */
function fileAccess(
  kind: Access["kind"],
  file: string,
  { folder, path }: { folder: string; path: string },
): WantedAccess {
  const home = statSync(path, { throwIfNoEntry: false })?.isDirectory() ? path : dirname(path);
  // The project itself may lie behind a link, as all of /tmp does on macOS.
  let shared = resolve(folder);
  while (!isWithin(home, shared) && dirname(shared) !== shared) shared = dirname(shared);
  const isNear = [join(realPath(shared), relative(shared, home)), realPath(folder)].some((each) =>
    isWithin(file, each),
  );
  return { kind, target: file, id: `file ${file}`, namedBy: isNear ? pathId(path) : undefined };
}

function downloadOf(url: string): Access {
  const target = url.replace(/\/\/[^/?#\\]*@/, "//").replace(/[?#].*/s, "");
  return { kind: "download", target, id: `download ${target}` };
}

const isModelFile = ({ provider, model }: ModelSpec): boolean => provider === "local" && !model.startsWith("hf:");

const modelPath = ({ model }: ModelSpec, folder: string): string =>
  [resolve(folder, model)].find(existsSync) ?? resolve(model);

/**
 * A provider's default endpoint is the user's own to move, through the environment. Any other is taken whole, since a
 * gateway's path may say whose account it is. So may an ARN.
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
