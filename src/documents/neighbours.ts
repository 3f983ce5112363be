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
  readonly folders: ChosenFolder[];

  /** `folders` are all that the user chose, the document's own first. */
  constructor(path: string, folders: ChosenFolder[]) {
    this.path = path;
    this.folders = folders;
  }

  /** The real path of a file that the document names, unless it may not be read. Nothing is ever fetched. */
  find(target: string, from = dirname(this.path)): string | undefined {
    const isAddress = /^([a-z][a-z\d+.-]+:|\/\/|\\\\)/i.test(target);
    const admissions = isAddress ? [] : this.folders.map((folder) => folder.admit(resolve(from, target)));
    const admitted = admissions.find((admission) => "path" in admission);
    if (admitted) this.read.add(admitted.path);
    else
      this.skipped.push({
        name: target.replace(/\?.*/, ""),
        reason: admissions[0]?.refusal ?? "an address, which is never fetched",
      });
    return admitted?.path;
  }
}
