import { ReqfuseError } from "../domain/errors.js";
import type { Connection } from "./database.js";

/** "RQFS", in the file's header. */
export const APPLICATION_ID = 0x52514653;

const collection = (name: string): string => `
  CREATE TABLE ${name} (id TEXT PRIMARY KEY, control TEXT NOT NULL, body TEXT NOT NULL) STRICT;
  CREATE INDEX ${name}_by_control ON ${name} (control);`;

/** Entry `n` takes a project from format `n` to `n + 1`. A released entry is never edited: add another. */
const MIGRATIONS: readonly string[] = [
  `PRAGMA application_id = ${APPLICATION_ID};
  CREATE TABLE facts (name TEXT PRIMARY KEY, body TEXT NOT NULL) STRICT;
  CREATE TABLE decisions (number INTEGER PRIMARY KEY, body TEXT NOT NULL) STRICT;
  CREATE TABLE replies (
    key TEXT NOT NULL, input_tokens INTEGER NOT NULL, cached_tokens INTEGER NOT NULL, output_tokens INTEGER NOT NULL,
    cost REAL, body TEXT NOT NULL
  ) STRICT;
  CREATE INDEX replies_by_key ON replies (key);
  ${[
    "descriptions",
    "controls",
    "editions",
    "screenings",
    "runs",
    "answers",
    "statements",
    "proposals",
    "aliases",
    "passes",
  ]
    .map(collection)
    .join("")}`,
];

/** Brings a project up to the latest format in one transaction, so that a failure leaves it as it was. */
export function migrate(connection: Connection, file: string, migrations = MIGRATIONS): void {
  const format = (): number => connection.value<number>("SELECT user_version AS value FROM pragma_user_version") ?? 0;
  if (format() > migrations.length) {
    throw new ReqfuseError(
      `${file} has format ${format()}, and this reqfuse reads up to format ${migrations.length}. Upgrade reqfuse to open it.`,
    );
  }
  if (format() === migrations.length) return;
  connection.transaction("write", () => {
    for (const migration of migrations.slice(format())) connection.exec(migration);
    connection.exec(`PRAGMA user_version = ${migrations.length}`);
  });
}
