import { extname } from "node:path";
import { type InputFile, readInput } from "../files/input-file.js";
import { parseJsonAsWritten } from "../files/json.js";
import { isOfficeFile } from "../files/signature.js";
import { textOf } from "../files/text.js";
import { isUrl } from "../files/url.js";
import { download } from "./download.js";

export const openSource = (source: string, fetch?: typeof globalThis.fetch): Promise<InputFile> =>
  isUrl(source) ? download(source, fetch) : readInput(source);

export const TABLE = Symbol("table");

/** The name says what the syntax is. Where it does not, as for a pipe or an API's URL, the opening does. */
export async function dataOf(file: InputFile): Promise<unknown> {
  const extension = extname(file.name).toLowerCase();
  if (isOfficeFile(file) || [".csv", ".tsv"].includes(extension)) return TABLE;
  const text = textOf(file);
  if ([".yaml", ".yml"].includes(extension) || /^\s*(---|catalog:|profile:|metadata:)/.test(text)) {
    return (await import("../files/yaml.js")).parseYaml(text, file.name);
  }
  if (extension === ".json" || /^\s*[{[]/.test(text)) return parseJsonAsWritten(text, file.name);
  return /^\s*</.test(text) ? (await import("./xml.js")).parseCatalogXml(text, file.name) : TABLE;
}
