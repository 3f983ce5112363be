import { unzipSync, zipSync } from "fflate";

/** In local time, as a zip file's stamps are, so that the bytes are the same in every time zone. */
const NO_DATE = new Date(1980, 0, 2);

/** A zip file that bears no trace of the clock. */
export function packParts(parts: Record<string, string | Uint8Array>): Uint8Array {
  const entries = Object.entries(parts).map(([name, part]) => [
    name,
    typeof part === "string" ? Buffer.from(part) : part,
  ]);
  return zipSync(Object.fromEntries(entries), { mtime: NO_DATE });
}

/** The workbook's writer stamps each part with the clock. This packs the parts again without it. */
export const stripTimestamps = (archive: Uint8Array): Uint8Array =>
  packParts(unzipSync(archive, { filter: ({ name }) => !name.endsWith("/") }));
