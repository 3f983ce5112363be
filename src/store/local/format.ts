import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { ReqfuseError } from "../../domain/errors.js";
import { Connection } from "./connection.js";

export const FORMAT = 2;
/** "RQFS", in the file's header. */
export const APPLICATION_ID = 0x52514653;

/** Reads a file with no lock and no log. An ordinary connection would make files beside one in WAL mode, as format 1 is. */
export const openImmutable = (file: string): Connection =>
  new Connection(file, `${pathToFileURL(resolve(file)).href}?immutable=1`);

export function formatOf(file: string): number {
  if (statSync(file).size === 0) {
    throw new ReqfuseError(
      `${file} is empty, perhaps because a copy was interrupted. Restore it from a backup, or delete it to start a new project.`,
      { code: "failed", file },
    );
  }
  const connection = openForHeader(file);
  try {
    if (connection.pragma("application_id") !== APPLICATION_ID)
      throw new ReqfuseError(`${file} is not a reqfuse project.`, { file, setting: "project" });
    const format = connection.pragma("user_version");
    if (format <= FORMAT) return format;
    throw new ReqfuseError(
      `${file} has format ${format}, and this reqfuse reads up to format ${FORMAT}. Upgrade reqfuse to open it.`,
      { file },
    );
  } finally {
    connection.close();
  }
}

/** A write that is under way, or was cut short, makes the file look damaged to all but an ordinary connection. */
function openForHeader(file: string): Connection {
  try {
    if (existsSync(`${file}-journal`)) return new Connection(file);
    const connection = openImmutable(file);
    connection.pragma("user_version");
    return connection;
  } catch {
    return new Connection(file);
  }
}
