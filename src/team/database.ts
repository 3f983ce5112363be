import { closeSync, existsSync, mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { messageOf, ReqfuseError } from "../domain/errors.js";
import type { SharedDatabase } from "../store/database.js";
import { Connection } from "../store/local/connection.js";
import { saveAs } from "../store/local/file.js";
import { SharedSqliteDatabase } from "../store/local/shared-sqlite.js";
import { sourceOf } from "../store/local/sqlite.js";
import { TEAM_FORMAT, TEAM_TABLES } from "./tables.js";

export interface DataOptions {
  /** The server's own folder. */
  data: string;
  /** A PostgreSQL URL. Default: SQLite, in that folder. */
  database?: string;
}

const DATABASE_FILE = "team.db";

/** Makes the folder and the tables, if they are not there yet. */
export async function openTeamDatabase({ data, database: url }: DataOptions): Promise<SharedDatabase> {
  try {
    mkdirSync(data, { recursive: true, mode: 0o700 });
  } catch (cause) {
    throw new ReqfuseError(`Cannot make the folder ${data} (${messageOf(cause)}).`, { cause });
  }
  const database = url === undefined ? sqliteIn(data) : await postgresAt(url);
  try {
    await prepareTables(database);
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}

function sqliteIn(data: string): SharedDatabase {
  const file = join(data, DATABASE_FILE);
  if (!existsSync(file)) closeSync(openSync(file, "a", 0o600));
  return new SharedSqliteDatabase(sourceOf("The database", new Connection(file)));
}

async function postgresAt(url: string): Promise<SharedDatabase> {
  if (!/^postgres(ql)?:\/\//.test(url))
    throw new ReqfuseError("The database must be a URL such as postgres://user@host/reqfuse.");
  return new (await import("../store/postgres.js")).PostgresDatabase(url);
}

async function prepareTables(database: SharedDatabase): Promise<void> {
  // Servers that start together must not both make the tables.
  const lock = await database.tryLock("tables");
  if (!lock) return setTimeout(100).then(() => prepareTables(database));
  const format = await database
    .transaction(async ({ query }) => {
      await query("CREATE TABLE IF NOT EXISTS team_format (version INTEGER NOT NULL)");
      const [stored] = await query<{ version: number }>("SELECT version FROM team_format");
      if (stored) return stored.version;
      for (const sql of TEAM_TABLES) await query(sql);
      await query("INSERT INTO team_format VALUES ($1)", [TEAM_FORMAT]);
      return TEAM_FORMAT;
    })
    .finally(lock.release);
  if (format > TEAM_FORMAT)
    throw new ReqfuseError(`${database.name} was made by a later reqfuse. Upgrade reqfuse to use it.`);
}

/** Copies a SQLite server's database as it is at one moment, even while the server runs. */
export function backUp(data: string, target: string): void {
  const file = join(data, DATABASE_FILE);
  if (!existsSync(file))
    throw new ReqfuseError(`There is no ${DATABASE_FILE} in ${data}. Back up PostgreSQL with pg_dump.`);
  if (existsSync(target)) throw new ReqfuseError(`${target} exists already. Name a new file.`, { file: target });
  const connection = new Connection(file);
  try {
    saveAs(connection, target);
  } finally {
    connection.close();
  }
}
