import { randomUUID } from "node:crypto";
import { existsSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { ReqfuseError } from "../../domain/errors.js";
import { currentSandbox } from "../../files/sandbox.js";
import { hostOf } from "../hosted.js";
import { projectStatements, Store } from "../store.js";
import type { Writes } from "../tables.js";
import { damaged } from "../tables.js";
import { Connection, guarded } from "./connection.js";
import { inMemory, keepOutOfGit, STORE_FILE, saveAs } from "./file.js";
import { FORMAT, formatOf } from "./format.js";
import { inTurn, type Source, SqliteDatabase, sourceOf } from "./sqlite.js";

export const hasStore = (folder: string): boolean => Boolean(hostOf(folder)) || existsSync(join(folder, STORE_FILE));

/** Opens the project in a folder, and changes nothing there until its first write. */
export async function openStore(folder: string): Promise<Store> {
  const host = hostOf(folder);
  if (host) return host.open();
  // An uploaded journal could have SQLite delete any file that it names.
  if (currentSandbox()) throw new ReqfuseError("This server cannot open a project's folder. Upload an export instead.");
  const file = join(folder, STORE_FILE);
  if (!hasStore(folder)) {
    throw new ReqfuseError(`There is no project in ${resolve(folder)}. A run or an import starts one.`, {
      code: "not-found",
      setting: "project",
    });
  }
  if (formatOf(file) === FORMAT) return storeOf(sourceOf(file, new Connection(file)));
  const { Format1Source } = await import("./upgrade.js");
  return storeOf(await inTurn(() => new Format1Source(file)));
}

/** Makes a project in a folder that has none: an empty one, or one that has come from elsewhere. */
export function createStore(folder: string, from?: { key: string; content: Writes }): void {
  const file = join(folder, STORE_FILE);
  const connection = inMemory(file, projectStatements(from?.key ?? randomUUID(), from?.content));
  keepOutOfGit(folder);
  // SQLite would play a deleted project's logs into the new one.
  guarded(file, () => {
    for (const log of ["-journal", "-wal", "-shm"]) rmSync(file + log, { force: true });
  });
  saveAs(connection, file);
  connection.close();
}

/** An empty project that is never saved. */
export const storeInMemory = (): Promise<Store> =>
  storeOf(sourceOf("memory", inMemory("memory", projectStatements(randomUUID()))));

async function storeOf(source: Source): Promise<Store> {
  const database = new SqliteDatabase(source);
  try {
    const [project] = await database.query<{ key: string }>("SELECT key FROM projects");
    if (!project) throw damaged(source.name, "its list of projects");
    return await Store.open(database, project.key);
  } catch (error) {
    database.close();
    throw error;
  }
}
