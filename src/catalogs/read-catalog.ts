import { extname, parse } from "node:path";
import type { Catalog, Control } from "../domain/catalog.js";
import { digest } from "../domain/digest.js";
import { ReqfuseError } from "../domain/errors.js";
import { quoted } from "../files/header.js";
import { type InputFile, readInput } from "../files/input-file.js";
import { parseJsonAsWritten } from "../files/json.js";
import { packagePath } from "../files/package-path.js";
import { isOfficeFile } from "../files/signature.js";
import { textOf } from "../files/text.js";
import { download } from "./download.js";
import type { Entry, Listing } from "./format.js";
import { FORMATS } from "./formats.js";
import { selectControls } from "./select.js";

export interface CatalogOptions {
  /** See `selectControls`. */
  select?: readonly string[];
  /** The path or URL of the catalogue that an OSCAL profile draws on. */
  catalog?: string;
  fetch?: typeof globalThis.fetch;
}

const BUILT_IN = packagePath("catalogs/builtin.csv");

/** Reads the catalogue at a path or an https URL or, for none or "builtin", the built-in one. */
export async function readCatalog(source: string | undefined, options: CatalogOptions = {}): Promise<Catalog> {
  const isBuiltIn = source === undefined || source === "builtin";
  const file = await open(isBuiltIn ? BUILT_IN : source, options);
  const { title, version, entries, omissions } = await listingOf(file, options);
  if (entries.length === 0) throw new ReqfuseError(`${file.name} lists no control. Check that it is the right file.`);
  refuseDuplicates(entries);
  const controls = entries.map(controlOf);
  return {
    title: isBuiltIn ? "reqfuse built-in catalogue (model-written)" : title || titleFromName(file.name),
    version: version || digest(controls.map(({ id, text }) => [id, text])),
    controls: selectControls(controls, options.select),
    ...(omissions?.length && { omissions }),
  };
}

const open = (source: string, { fetch }: CatalogOptions): Promise<InputFile> =>
  /^\w{2,}:\/\//.test(source) ? download(source, fetch) : readInput(source);

async function listingOf(file: InputFile, options: CatalogOptions): Promise<Listing> {
  const data = await dataOf(file);
  if (data === TABLE) return (await import("./rows.js")).readRows(file);
  const format = FORMATS.find(({ recognises }) => recognises(data));
  if (!format) {
    const known = FORMATS.map(({ name }) => name).join(", ");
    throw new ReqfuseError(`${file.name} is not a catalogue. Give a table with an id and a text column, or ${known}.`);
  }
  const { catalog } = options;
  const loadBase = async (source: string) => {
    const base = await open(source, options);
    return { name: base.name, data: await dataOf(base) };
  };
  return format.read(data, { name: file.name, loadBase: catalog ? () => loadBase(catalog) : undefined });
}

const TABLE = Symbol("table");

/** The name says what the syntax is. Where it does not, as for a pipe or an API's URL, the opening does. */
async function dataOf(file: InputFile): Promise<unknown> {
  const extension = extname(file.name).toLowerCase();
  if (isOfficeFile(file) || [".csv", ".tsv"].includes(extension)) return TABLE;
  const text = textOf(file);
  if ([".yaml", ".yml"].includes(extension) || /^\s*(---|catalog:|profile:|metadata:)/.test(text)) {
    return (await import("../files/yaml.js")).parseYaml(text, file.name);
  }
  if (extension === ".json" || /^\s*[{[]/.test(text)) return parseJsonAsWritten(text, file.name);
  return /^\s*</.test(text) ? (await import("./xml.js")).parseCatalogXml(text, file.name) : TABLE;
}

function refuseDuplicates(entries: Entry[]): void {
  const places = new Map<string, string>();
  for (const { id, place } of entries) {
    const first = places.get(id.toLowerCase());
    if (first) {
      const hint = /^\d+\.\d$/.test(id)
        ? ` If one is ${id}0, a spreadsheet took it for a number: format the column as text.`
        : "";
      throw new ReqfuseError(`The id ${quoted([id])} is at both ${first} and ${place}. Give each its own.${hint}`);
    }
    places.set(id.toLowerCase(), place);
  }
}

/** Leaves out what is empty, so that a control is the same whichever format it came in. */
function controlOf({ place, id, text, ...details }: Entry): Control {
  if (!id.trim() || !text) throw new ReqfuseError(`${place} lacks an id or a text. Fill it in, or remove it.`);
  return { id, text, ...Object.fromEntries(Object.entries(details).filter(([, value]) => value?.length)) };
}

const titleFromName = (name: string): string => parse(name).name.replace(/%20|_/g, " ");
