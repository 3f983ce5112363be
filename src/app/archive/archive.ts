// A whole project in one zip: its store's content as JSON, its settings, and the files that they name.

import { strToU8, zipSync } from "fflate";
import { z } from "zod";
import { sumOf } from "../../domain/collections.js";
import { ReqfuseError } from "../../domain/errors.js";
import { LIMITS } from "../../domain/limits.js";
import { parseInput } from "../../domain/parse-input.js";
import { unpack } from "../../files/archive.js";
import { type InputFile, malformed, megabytes } from "../../files/input-file.js";
import { STORE_FILE } from "../../store/local/file.js";
import { FORMAT } from "../../store/local/format.js";
import { firstInvalid } from "../../store/schemas.js";
import type { Writes } from "../../store/tables.js";

export interface Archive {
  key: string;
  content: Writes;
  /** By their paths from the project's folder. */
  files: Map<string, Uint8Array>;
}

const CONTENT = "project.json";
const FILES = "files/";

const position = z.int().nonnegative();
const contentSchema = z.object({
  format: z.literal(FORMAT, "is not the one that this release of reqfuse reads"),
  key: z.string().regex(/^[\w-]{1,64}$/),
  records: z.array(z.object({ kind: z.string(), id: z.string(), position, row: z.unknown() })),
  decisions: z.array(z.looseObject({ number: position })),
  replies: z.array(z.object({ position, reply: z.looseObject({}) })),
});

export function writeArchive({ key, content, files }: Archive): Uint8Array {
  const entries: [string, Uint8Array][] = [
    [CONTENT, strToU8(JSON.stringify({ format: FORMAT, key, ...content }))],
    ...Array.from(files, ([path, bytes]): [string, Uint8Array] => [FILES + path, bytes]),
  ];
  if (sumOf(entries, ([, bytes]) => bytes.length) <= LIMITS.unpackedBytes) return zipSync(Object.fromEntries(entries));
  throw new ReqfuseError(`The project is over the limit of ${megabytes(LIMITS.unpackedBytes)} for packing.`, {
    code: "limit",
  });
}

/** A path that stays in its folder on any system, and is neither a repository's own file nor the store's. */
const isPlainPath = (path: string): boolean =>
  !/[\\:\p{Cc}]/u.test(path) &&
  path.split("/").every((step) => !/^(\.*|\.git)$/i.test(step)) &&
  ![STORE_FILE, "reqfuse.lock"].some((name) => path.toLowerCase().startsWith(name));

export async function readArchive(file: InputFile): Promise<Archive> {
  const invalid = (what: string) => new ReqfuseError(`${file.name} is not a valid packed project: ${what}.`);
  let entries: Map<string, Uint8Array>;
  let data: unknown;
  try {
    entries = await unpack(file);
    const json = entries.get(CONTENT);
    if (!json) throw invalid(`it has no ${CONTENT}`);
    data = JSON.parse(Buffer.from(json).toString());
  } catch (error) {
    throw malformed(file.name, "as a packed project", error);
  }
  const { key, records, decisions, replies } = parseInput(contentSchema, data, `${file.name}: ${CONTENT}`);
  // Their shapes are checked next, as for any write.
  const content = { records, decisions, replies } as unknown as Writes;
  const row = firstInvalid(content);
  if (row) throw invalid(`${row} is not valid`);
  if (decisions.some(({ number }, index) => number !== index + 1)) throw invalid("a decision is missing");

  const files = new Map<string, Uint8Array>();
  for (const [name, bytes] of entries) if (name.startsWith(FILES)) files.set(name.slice(FILES.length), bytes);
  if (![...files.keys()].every(isPlainPath)) throw invalid("a file in it has a path that is not allowed");
  return { key, content, files };
}

/** The content with every decision marked as unverified, or with none. */
export const withUnverified = (content: Writes, unverified: true | undefined): Writes => ({
  ...content,
  decisions: content.decisions.map((decision) => ({ ...decision, actor: { ...decision.actor, unverified } })),
});
