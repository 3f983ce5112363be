import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { parseInput } from "../../domain/parse-input.js";
import { readInput } from "../../files/input-file.js";
import { isRecord } from "../../files/json.js";
import { textOf } from "../../files/text.js";
import { writeWhole } from "../../files/write-whole.js";
import { parseYaml } from "../../files/yaml.js";
import { withKeys } from "../../files/yaml-edit.js";
import { CONFIG_FILE } from "./layout.js";
import { type Config, configSchema } from "./schema.js";

export const hasConfig = (folder: string): boolean => existsSync(join(folder, CONFIG_FILE));

/** Empty when the folder has no `reqfuse.yaml`. */
export async function readConfig(folder: string): Promise<Config> {
  const path = join(folder, CONFIG_FILE);
  if (!existsSync(path) || statSync(path).size === 0) return {};
  const data = parseYaml(textOf(await readInput(path)), path) || {};
  // A key with nothing after it, as when its entries are commented out, is not set.
  const set = isRecord(data) ? Object.fromEntries(Object.entries(data).filter(([, value]) => value)) : data;
  return parseInput(configSchema, set, path);
}

/** Writes only the settings that changed, so that the user's comments and layout stay. */
export function saveConfig(folder: string, { before, after }: { before: Config; after: Config }): void {
  const path = join(folder, CONFIG_FILE);
  const plain = (config: Config): Record<string, unknown> => JSON.parse(JSON.stringify(config));
  const [saved, wanted] = [plain(before), plain(after)];
  const changed = Object.keys({ ...saved, ...wanted }).filter((key) => !isDeepStrictEqual(saved[key], wanted[key]));
  if (changed.length === 0) return;
  const text = existsSync(path) ? textOf({ name: path, bytes: readFileSync(path) }) : "";
  writeWhole(path, withKeys(text, Object.fromEntries(changed.map((key) => [key, wanted[key]])), wanted));
}
