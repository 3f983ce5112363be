import { rmSync } from "node:fs";
import { join, resolve } from "node:path";
import Database from "libsql";
import { ReqfuseError } from "../../domain/errors.js";
import { guarded } from "./connection.js";

/**
 * Keeps a second `run` or `import` from paying for the same calls, and returns the function that lets go.
 * It is SQLite's lock on an empty file, which the operating system releases however the process ends.
 */
export function lockProject(folder: string): () => void {
  const file = join(folder, "reqfuse.lock");
  const database = guarded(file, () => new Database(file));
  try {
    database.exec("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE");
  } catch (cause) {
    database.close();
    throw new ReqfuseError(
      `Another run or import is in progress in ${resolve(folder)}. Wait for it, or stop it first.`,
      {
        code: "conflict",
        cause,
      },
    );
  }
  return () => {
    database.close();
    rmSync(file, { force: true });
  };
}
