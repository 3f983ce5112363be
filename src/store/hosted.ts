import { resolve } from "node:path";
import type { Store } from "./store.js";

/** A project that lives in a server's database. Its folder holds only copies of its settings and uploads. */
export interface Host {
  open(): Promise<Store>;
  /** Keeps every other run and import out, on any server, and returns the function that lets go. */
  lock(): Promise<() => Promise<void>>;
  /** Deletes the uploads with these file names, but for any that the settings still name. */
  deleteUploads(names: string[]): Promise<void>;
}

const hosts = new Map<string, Host>();

/** From now until the returned function is called, whatever opens the project in this folder gets the host's. */
export function hostAt(folder: string, host: Host): () => void {
  hosts.set(resolve(folder), host);
  return () => hosts.delete(resolve(folder));
}

export const hostOf = (folder: string): Host | undefined => hosts.get(resolve(folder));
