import { appendFileSync, closeSync, existsSync, fsyncSync, openSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Sql } from "../database.js";
import { TABLES } from "../tables.js";
import { Connection, guarded } from "./connection.js";
import { APPLICATION_ID, FORMAT } from "./format.js";

export const STORE_FILE = "reqfuse.db";
/** The project as it was before its upgrade, which the earlier release can still open. */
export const BACKUP_FILE = `${STORE_FILE}.format-1`;
export const IGNORE_FILE = ".gitignore";

/** Makes the tables, and runs the statements that fill them. */
export function fill(connection: Connection, statements: Sql[]): void {
  connection.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${FORMAT}; ${TABLES.join(";")}`);
  for (const sql of statements) connection.query(...sql);
}

export function inMemory(name: string, statements: Sql[]): Connection {
  const connection = new Connection(name, ":memory:");
  fill(connection, statements);
  return connection;
}

/** Copies a database to a file that only its owner can read, and that appears whole or not at all. */
export function saveAs(connection: Connection, file: string, stillWanted = () => true): void {
  const part = `${file}.${process.pid}.part`;
  guarded(file, () => {
    const handle = openSync(part, "w", 0o600);
    try {
      connection.query("VACUUM INTO $1", [part]);
      fsyncSync(handle);
      if (stillWanted()) renameSync(part, file);
    } finally {
      closeSync(handle);
      rmSync(part, { force: true });
    }
  });
}

/** The store is as confidential as the description, and projects often lie in a repository. */
export function keepOutOfGit(folder: string): void {
  const file = join(folder, IGNORE_FILE);
  guarded(file, () => {
    const text = existsSync(file) ? readFileSync(file, "utf8") : "";
    const missing = [`${STORE_FILE}*`, "reqfuse.lock"].filter((line) => !text.split(/\r?\n/).includes(line));
    if (missing.length > 0) appendFileSync(file, `${/[^\n]$/.test(text) ? "\n" : ""}${missing.join("\n")}\n`);
  });
}
