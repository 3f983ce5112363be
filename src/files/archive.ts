import { crc32 } from "node:zlib";
import { unzipSync } from "fflate";
import { type Entry, fromBufferPromise } from "yauzl";
import { ReqfuseError } from "../domain/errors.js";
import { LIMITS } from "../domain/limits.js";
import { type InputFile, megabytes } from "./input-file.js";

/** Such as the entry that macOS adds for each file, under the same extension. */
export const isHiddenEntry = (path: string): boolean => /(^|\/)(\.(?!\/)|__MACOSX)/.test(path);

/** The files of a zip, by their paths. */
export async function unpack(file: InputFile): Promise<Map<string, Uint8Array>> {
  await checkArchive(file);
  return new Map(Object.entries(unzipSync(file.bytes, { filter: ({ name }) => !name.endsWith("/") })));
}

/** Refuses a zip, such as a DOCX or an XLSX, that is damaged or unpacks past the limit. Nothing unpacked is kept in memory. */
export async function checkArchive({ name, bytes }: InputFile): Promise<void> {
  // Nothing is written to disk, so names need no check. Confluence writes an entry "/", which would fail it.
  const zip = await fromBufferPromise(bytes, { validateEntrySizes: true, decodeStrings: false });
  const entries: Entry[] = [];
  let size = 0;
  for await (const entry of zip.eachEntry()) {
    entries.push(entry);
    size += entry.uncompressedSize;
    if (size > LIMITS.unpackedBytes) {
      throw new ReqfuseError(`${name} unpacks to over the limit of ${megabytes(LIMITS.unpackedBytes)}. Split it.`, {
        code: "limit",
      });
    }
  }
  // The sizes above are only what the archive claims. Reading an entry fails as soon as it outgrows its claim.
  for (const entry of entries) {
    let checksum = 0;
    for await (const chunk of await zip.openReadStreamPromise(entry)) checksum = crc32(chunk, checksum);
    // Neither library compares it, and a changed byte would be read as another word.
    if (checksum !== entry.crc32) throw new Error("a part of it is damaged");
  }
}
