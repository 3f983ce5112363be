import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join, posix, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { catalogEntries } from "../../domain/catalog-entries.js";
import { ReqfuseError } from "../../domain/errors.js";
import { filesUnder } from "../../files/files-under.js";
import { isWithin, realPath } from "../../files/real-path.js";
import { inSandbox, mayRead } from "../../files/sandbox.js";
import { textOf } from "../../files/text.js";
import { isUrl } from "../../files/url.js";
import { withKeys } from "../../files/yaml-edit.js";
import { openStore } from "../../store/local/open.js";
import { controlsSetting, readEntry } from "../catalogs/entries.js";
import { hasConfig, readConfig } from "../config/file.js";
import { CONFIG_FILE, intoProject } from "../config/layout.js";
import type { Config } from "../config/schema.js";
import { type ConsentOptions, requireConsent } from "../consent/consent.js";
import { filesOf } from "../consent/uses.js";
import { UPLOADS } from "../project/uploads.js";
import { withUnverified, writeArchive } from "./archive.js";

export interface PackOptions extends ConsentOptions {
  /** The project's folder. Default: the current one. */
  project?: string;
  /** Told of a file that the settings name and that cannot be read. The store's own copy of its content is packed. */
  onNote?(note: string): void;
}

/** Where files from outside the project's folder are put. */
const OUTSIDE = `${UPLOADS}/outside`;

/** The whole project as a zip, for a server or for `unpackProject`. Files from outside its folder are brought into it. */
export async function packProject({ project = ".", ...options }: PackOptions = {}): Promise<Uint8Array> {
  const store = await openStore(project);
  const content = await store.content().finally(() => store.close());
  const folder = realPath(project);
  const config = await readConfig(folder);
  const named = await namedFiles(folder, config, options);
  const uploads = filesUnder(join(folder, UPLOADS)).map((path) => join(folder, UPLOADS, path));

  const outside = named.filter((file) => !isWithin(file, folder));
  let root = dirname(outside[0] ?? folder);
  while (dirname(root) !== root && !outside.every((file) => isWithin(file, root))) root = dirname(root);
  const placeOf = (file: string): string =>
    isWithin(file, folder) ? intoProject(folder, file) : posix.join(OUTSIDE, intoProject(root, file));

  const files = new Map<string, Uint8Array>([...named, ...uploads].map((file) => [placeOf(file), readFileSync(file)]));
  if (hasConfig(folder)) {
    function move(source: string): string {
      const path = realPath(resolve(folder, source));
      if (source === "builtin" || isUrl(source) || !named.some((file) => isWithin(file, path))) return source;
      return isWithin(path, folder) || isWithin(path, root) ? placeOf(path) : OUTSIDE;
    }
    files.set(CONFIG_FILE, Buffer.from(settingsWith(folder, config, move)));
  }
  return writeArchive({ key: store.key, content: withUnverified(content, undefined), files });
}

/** The real path of every file that the settings lead to, includes and linked catalogues too. */
async function namedFiles(folder: string, config: Config, options: PackOptions): Promise<string[]> {
  const entries = catalogEntries(config).filter(({ source = "" }) => !isUrl(source));
  const uses = filesOf({
    ...config,
    controls: entries.map(({ source, catalog = "builtin" }) => ({
      source,
      catalog: isUrl(catalog) ? undefined : catalog,
    })),
  });
  await requireConsent(uses, { ...options, project: folder });
  function leaveOut(error: unknown): never[] {
    if (!(error instanceof ReqfuseError)) throw error;
    options.onNote?.(`The copy stored in the project is packed instead of the file. ${error.message}`);
    return [];
  }

  const { filesRead } = await import("../../documents/read-description.js");
  const system = config.system?.map((path) => resolve(folder, path)) ?? [];
  const described = system.length > 0 ? await filesRead(system).catch(leaveOut) : [];
  await requireConsent({ ...uses, described }, { ...options, project: folder });

  // Which files an OSCAL profile draws on shows only in reading it.
  const asked = config.weights ? [resolve(folder, config.weights)] : [];
  const recorder = { mayRead: (path: string) => Boolean(asked.push(path)), models: new Map() };
  for (const entry of entries) await inSandbox(recorder, () => readEntry(folder, entry)).catch(leaveOut);
  const others = asked.filter((path) => mayRead(path) && existsSync(path) && statSync(path).isFile());
  return [...described, ...others.map(realPath)];
}

/** The settings file with its paths moved, and its comments kept. */
function settingsWith(folder: string, config: Config, move: (source: string) => string): string {
  const entries = catalogEntries(config).map(({ source, catalog, ...entry }) => ({
    ...(source && { source: move(source) }),
    ...(catalog && { catalog: move(catalog) }),
    ...entry,
  }));
  const moved = {
    system: config.system?.map(move),
    controls: controlsSetting(entries),
    weights: config.weights && move(config.weights),
  };
  const before: Record<string, unknown> = { ...config, controls: controlsSetting(catalogEntries(config)) };
  const changes = Object.fromEntries(
    Object.entries(moved).filter(([key, value]) => !isDeepStrictEqual(value, before[key])),
  );
  const path = join(folder, CONFIG_FILE);
  return withKeys(textOf({ name: path, bytes: readFileSync(path) }), changes, { ...config, ...changes });
}
