import { dirname, resolve } from "node:path";
import type { ChosenFolder } from "./chosen-folder.js";
import type { Skipped } from "./left-out.js";

/** The files that one document includes or shows. Every such file is asked for here, so none is read unlisted. */
export class Neighbours {
  /** The real paths of those that were admitted. */
  readonly read = new Set<string>();
  /** Of those, the ones whose whole text the document holds. */
  readonly included = new Set<string>();
  readonly skipped: Skipped[] = [];
  /** The document's own real path. */
  readonly path: string;
  readonly #folder: ChosenFolder;

  constructor(path: string, folder: ChosenFolder) {
    this.path = path;
    this.#folder = folder;
  }

  /** The real path of a file that the document names, unless it may not be read. Nothing is ever fetched. */
  find(target: string, from = dirname(this.path)): string | undefined {
    const isAddress = /^([a-z][a-z\d+.-]+:|\/\/|\\\\)/i.test(target);
    const admission = isAddress
      ? { refusal: "a URL, which is never fetched" }
      : this.#folder.admit(resolve(from, target));
    if ("path" in admission) {
      this.read.add(admission.path);
      return admission.path;
    }
    this.skipped.push({ name: target.replace(/\?.*/, ""), reason: admission.refusal });
    return undefined;
  }
}
