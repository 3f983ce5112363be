import { AsyncLocalStorage } from "node:async_hooks";
import type { Actor } from "../domain/decision.js";
import { ReqfuseError } from "../domain/errors.js";

/**
 * What a server lets one request do. It follows the request through every call, and is asked wherever a file, an
 * address or a model is opened, so a use case is confined without knowing of it.
 */
export interface Sandbox {
  /** No address is ever downloaded. */
  mayRead(path: string): boolean;
  /** The only models that can be opened, by the names that users know them by. `model` has the endpoint too. */
  models: ReadonlyMap<string, { model: string }>;
  /** The US dollars that are left to spend. */
  budget?: number;
  /** Who signs whatever is decided, whatever a request or a file says. */
  signer?: { by: string; actor: Actor };
}

const storage = new AsyncLocalStorage<Sandbox | undefined>();

/** With no sandbox, the work runs unconfined. */
export const inSandbox = <Result>(sandbox: Sandbox | undefined, work: () => Result): Result =>
  storage.run(sandbox, work);

export const currentSandbox = (): Sandbox | undefined => storage.getStore();

export const mayRead = (path: string): boolean => currentSandbox()?.mayRead(path) ?? true;

/** It does not name the path, or tell whether anything is there. */
export const notUploaded = (): ReqfuseError =>
  new ReqfuseError("This server reads only the project's own uploads, not other paths or URLs. Upload the file.");

export function requireReadable(path: string): void {
  if (!mayRead(path)) throw notUploaded();
}
