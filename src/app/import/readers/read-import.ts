import { ReqfuseError } from "../../../domain/errors.js";
import { readInput } from "../../../files/input-file.js";
import { IMPORT_FORMATS } from "./formats.js";
import type { Imported, ReadOptions } from "./imported.js";
import { inputOf } from "./input.js";

/** Reads statements made elsewhere, the team's own requirements, or a filled-in worksheet, whichever the file holds. */
export async function readImport(path: string, options: ReadOptions): Promise<Imported> {
  const input = await inputOf(await readInput(path));
  for (const format of IMPORT_FORMATS) if (await format.recognises(input, options)) return format.read(input, options);
  const known = IMPORT_FORMATS.map(({ name }) => name).join("; ");
  throw new ReqfuseError(`${path} is not in a format that can be imported. Use one of: ${known}.`);
}
