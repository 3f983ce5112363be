import { existsSync, mkdirSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { messageOf, ReqfuseError } from "../../domain/errors.js";
import { hostOf } from "../../store/hosted.js";
import { IGNORE_FILE, STORE_FILE } from "../../store/local/file.js";
import { lockProject } from "../../store/local/lock.js";
import { createStore, hasStore, openStore, storeInMemory } from "../../store/local/open.js";
import type { Store } from "../../store/store.js";

/**
 * Runs work that adds to a project, alone, making the project if need be. If the work fails before anything was paid
 * for or imported, a store that it made is deleted again. Settings that it saved stay.
 */
export async function workOnProject<Result>(folder: string, work: (store: Store) => Promise<Result>): Promise<Result> {
  const newFolders = makeFolder(folder);
  const unlock = await holdProject(folder);
  const isNew = !hasStore(folder);
  const newFiles = isNew ? [STORE_FILE, IGNORE_FILE].filter((name) => !existsSync(join(folder, name))) : [];
  let store: Store | undefined;
  let discard = false;
  try {
    if (isNew) createStore(folder);
    store = await openStore(folder);
    return await work(store);
  } catch (error) {
    discard = isNew && (!store || isEmpty(store));
    throw error;
  } finally {
    store?.close();
    if (discard) for (const name of newFiles) rmSync(join(folder, name), { force: true });
    await unlock();
    if (discard) for (const path of newFolders) if (readdirSync(path).length === 0) rmdirSync(path);
  }
}

/** Keeps every other run and import out, and returns the function that releases the lock. */
export const holdProject = async (folder: string): Promise<() => unknown> =>
  hostOf(folder)?.lock() ?? lockProject(folder);

const isEmpty = (store: Store): boolean =>
  store.replies.spending().replies + store.proposals.all().length + store.decisions.since(0).length === 0;

/** Returns the folders that it made, the innermost first. */
function makeFolder(folder: string): string[] {
  const made: string[] = [];
  for (let path = resolve(folder); !existsSync(path); path = dirname(path)) made.push(path);
  try {
    mkdirSync(folder, { recursive: true });
  } catch (cause) {
    throw new ReqfuseError(`Cannot make the folder ${folder} (${messageOf(cause)}).`, { cause, setting: "project" });
  }
  return made;
}

/** Runs work that never writes, on the project or, where there is none, on an empty one. */
export async function lookAtProject<Result>(folder: string, work: (store: Store) => Promise<Result>): Promise<Result> {
  const store = await (hasStore(folder) ? openStore(folder) : storeInMemory());
  try {
    return await work(store);
  } finally {
    store.close();
  }
}
