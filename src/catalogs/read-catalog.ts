import { parse } from "node:path";
import type { Catalog, Control } from "../domain/catalog.js";
import { digest } from "../domain/digest.js";
import { ReqfuseError } from "../domain/errors.js";
import { quoted } from "../files/header.js";
import type { InputFile } from "../files/input-file.js";
import { packagePath } from "../files/package-path.js";
import { inSandbox } from "../files/sandbox.js";
import type { TableLayout } from "../files/sheet.js";
import type { Entry, Listing } from "./format.js";
import { FORMATS } from "./formats.js";
import { selectControls } from "./select.js";
import { dataOf, openSource, TABLE } from "./source.js";

export interface CatalogOptions extends TableLayout {
  /** See `selectControls`. */
  select?: readonly string[];
  /** The path or URL of the catalogue that an OSCAL profile draws on, where its own link does not lead there. */
  catalog?: string;
  fetch?: typeof globalThis.fetch;
}

const BUILT_IN = packagePath("catalogs/builtin.csv");

/** Reads the catalogue at a path or an https URL or, for none or "builtin", the built-in one. */
export async function readCatalog(source: string | undefined, options: CatalogOptions = {}): Promise<Catalog> {
  const isBuiltIn = source === undefined || source === "builtin";
  const path = isBuiltIn ? BUILT_IN : source;
  const file = await (isBuiltIn ? inSandbox(undefined, () => openSource(path)) : openSource(path, options.fetch));
  const { title, version, entries, omissions, sheets } = await listingOf(path, file, options);
  if (entries.length === 0)
    throw new ReqfuseError(`${file.name} lists no control. Check that it is the right file.`, {
      setting: sheets && "columns",
    });
  refuseDuplicates(entries, sheets);
  const controls = entries.map(controlOf);
  return {
    title: isBuiltIn ? "reqfuse built-in catalogue (model-written)" : title || titleFromName(file.name),
    version: version || digest(controls.map(({ id, text }) => [id, text])),
    controls: selectControls(controls, options.select),
    ...(omissions?.length && { omissions }),
  };
}

async function listingOf(source: string, file: InputFile, options: CatalogOptions): Promise<Listing> {
  const data = await dataOf(file);
  if (data === TABLE) return (await import("./spreadsheet.js")).readSpreadsheet(file, options);
  const format = FORMATS.find(({ recognises }) => recognises(data));
  if (!format) {
    const known = FORMATS.map(({ name }) => name).join(", ");
    throw new ReqfuseError(`${file.name} is not a catalogue. Give a table with an id and a text column, or ${known}.`);
  }
  return format.read(data, { name: file.name, source, catalog: options.catalog, fetch: options.fetch });
}

function refuseDuplicates(entries: Entry[], sheets: string[] = []): void {
  const places = new Map<string, string>();
  for (const { id, place } of entries) {
    const first = places.get(id.toLowerCase());
    if (first) {
      const hint = /^\d+\.\d$/.test(id)
        ? ` If one is ${id}0, a spreadsheet took it for a number: format the column as text.`
        : "";
      throw new ReqfuseError(
        `The id ${quoted([id])} is at both ${first} and ${place}. Give each its own id.${hint}`,
        sheets.length > 1
          ? { setting: "sheet", choices: sheets }
          : { setting: sheets.length > 0 ? "columns" : undefined },
      );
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
