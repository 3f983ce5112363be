import { existsSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { ReqfuseError } from "../../domain/errors.js";
import type { InputFile } from "../../files/input-file.js";
import { writeWhole } from "../../files/write-whole.js";

export const UPLOADS = "inputs";
/** A name of digits alone would be in the way of the numbered folders. */
const PLAIN_NAME = /^(?!\.|\d+$)[^/\\:\p{Cc}]+$/u;
/** File systems take 255, and a file is first written under a longer name. */
const NAME_BYTES = 235;

/**
 * Keeps a file that came without a path, and returns its path from the project's folder. It replaces nothing: other
 * content under the same name goes to a numbered folder, so that citations still show the name that the user knows.
 */
export function saveUpload(folder: string, { name, bytes }: InputFile): string {
  if (!PLAIN_NAME.test(name) || Buffer.byteLength(name) > NAME_BYTES) {
    throw new ReqfuseError(
      `"${name}" is not an allowed file name. Use a short name that is not just a number, with no slash, colon or leading dot.`,
    );
  }
  for (let version = 1; ; version++) {
    const path = posix.join(UPLOADS, version === 1 ? "" : String(version), name);
    const file = join(folder, path);
    if (!existsSync(file)) writeWhole(file, bytes);
    else if (!readFileSync(file).equals(bytes)) continue;
    return path;
  }
}
