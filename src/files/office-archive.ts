import { strToU8, unzipSync, zipSync } from "fflate";

/** In local time, as a zip file's stamps are, so that the bytes are the same in every time zone. */
const NO_DATE = new Date(1980, 0, 2);

/** The Office writers stamp each part with the clock. This packs the parts again without it, replacing those given. */
export function stripTimestamps(archive: Uint8Array, replacements: Record<string, string> = {}): Uint8Array {
  const parts = unzipSync(archive, { filter: ({ name }) => !name.endsWith("/") });
  for (const [name, text] of Object.entries(replacements)) parts[name] = strToU8(text);
  return zipSync(parts, { mtime: NO_DATE });
}
