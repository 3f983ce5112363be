import { createReadStream } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { messageOf, ReqfuseError } from "../domain/errors.js";
import { LIMITS } from "../domain/limits.js";
import { requireReadable } from "./sandbox.js";

export interface InputFile {
  /** The path or URL as the user gave it, for messages. */
  name: string;
  bytes: Buffer;
}

export const megabytes = (bytes: number): string => `${bytes / 2 ** 20} MB`;

const tooLarge = (name: string): ReqfuseError =>
  new ReqfuseError(`${name} is over the limit of ${megabytes(LIMITS.fileBytes)} for a file. Split it.`, {
    code: "limit",
  });

/** Reads a file or a pipe whole. One that is missing, a folder or past the size limit is refused. */
export async function readInput(path: string): Promise<InputFile> {
  requireReadable(path);
  try {
    const entry = await stat(path);
    if (entry.isDirectory()) throw new ReqfuseError(`${path} is a folder. Name a file in it.`);
    if (entry.size > LIMITS.fileBytes) throw tooLarge(path);
    return entry.isFile() ? { name: path, bytes: await readFile(path) } : await gather(path, createReadStream(path));
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** Collects a stream of unknown length, and gives up as soon as it passes the size limit. */
export async function gather(name: string, stream: AsyncIterable<Uint8Array>): Promise<InputFile> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > LIMITS.fileBytes) throw tooLarge(name);
    chunks.push(chunk);
  }
  return { name, bytes: Buffer.concat(chunks) };
}

/** Puts the file system's refusal in words that the user can act on. */
export function unreadable(path: string, cause: unknown): ReqfuseError {
  if (cause instanceof ReqfuseError) return cause;
  const { code } = cause as NodeJS.ErrnoException;
  if (code === "ENOENT" || code === "ENOTDIR") {
    return new ReqfuseError(`${path} does not exist. Check the path.`, { code: "not-found", cause });
  }
  return new ReqfuseError(`${path} cannot be read (${messageOf(cause)}). Check its permissions.`, { cause });
}

/** For a parser's refusal. Only the first line of its message is kept, since the rest quotes the file. */
export function malformed(place: string, format: string, cause: unknown): ReqfuseError {
  if (cause instanceof ReqfuseError) return cause;
  const [reason] = messageOf(cause).split(/\p{Cc}/u, 1);
  return new ReqfuseError(`${place} is not valid ${format} (${reason}). Fix it, or save it again.`, { cause });
}

export const tooDeep = (place: string): ReqfuseError =>
  new ReqfuseError(`${place} is nested deeper than the limit of ${LIMITS.nesting} levels. Flatten it.`, {
    code: "limit",
  });
