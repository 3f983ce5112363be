import { existsSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { lockProject } from "../../store/lock.js";
import { STORE_FILE, Store } from "../../store/store.js";
import { CONFIG_FILE } from "../config/layout.js";

/**
 * Runs work that adds to a project, alone, making the project if need be. If the work fails before anything was paid
 * for or imported, a project that it made is taken away again.
 */
export async function workOnProject<Result>(folder: string, work: (store: Store) => Promise<Result>): Promise<Result> {
  const absent = (path: string): boolean => !existsSync(path);
  const newFiles = Store.exists(folder)
    ? []
    : [STORE_FILE, `${STORE_FILE}-wal`, `${STORE_FILE}-shm`, CONFIG_FILE]
        .map((name) => join(folder, name))
        .filter(absent);
  const newFolders: string[] = [];
  for (let path = resolve(folder); absent(path); path = dirname(path)) newFolders.push(path);

  const store = Store.openOrCreate(folder);
  let unlock: (() => void) | undefined;
  let discard = false;
  try {
    unlock = lockProject(folder);
    return await work(store);
  } catch (error) {
    discard =
      unlock !== undefined && newFiles.length > 0 && store.replies.isEmpty() && store.proposals.all().length === 0;
    throw error;
  } finally {
    store.close();
    unlock?.();
    if (discard) {
      for (const file of newFiles) rmSync(file, { force: true });
      for (const path of newFolders) rmdirSync(path);
    }
  }
}

/** Runs work that only reads, on the project or, where there is none, on an empty one that is never saved. */
export async function lookAtProject<Result>(folder: string, work: (store: Store) => Promise<Result>): Promise<Result> {
  const store = Store.exists(folder) ? Store.open(folder) : Store.inMemory();
  try {
    return await work(store);
  } finally {
    store.close();
  }
}
