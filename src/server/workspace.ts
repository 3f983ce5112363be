import { statSync } from "node:fs";
import { join } from "node:path";
import { type OpenOptions, openProject, type Project } from "../app/project/project.js";
import { STORE_FILE } from "../store/local/file.js";

/** The project in a folder that may have none yet, and whose file may be deleted or replaced while the server runs. */
export class Workspace {
  readonly folder: string;
  readonly #options: OpenOptions;
  #open: { inode: bigint | undefined; project: Promise<Project> } | undefined;

  constructor(folder: string, options: OpenOptions) {
    this.folder = folder;
    this.#options = options;
  }

  get hasProject(): boolean {
    return this.#inode() !== undefined;
  }

  get isOpen(): boolean {
    return this.#open !== undefined;
  }

  /** Never one whose file is gone, where a decision would be acknowledged and lost. */
  project(): Promise<Project> {
    const inode = this.#inode();
    if (this.#open && this.#open.inode === inode) return this.#open.project;
    void this.close();
    const project = openProject(this.folder, this.#options);
    this.#open = { inode, project };
    project.catch(() => {
      if (this.#open?.project === project) this.#open = undefined;
    });
    return project;
  }

  async close(): Promise<void> {
    const opening = this.#open?.project;
    this.#open = undefined;
    (await opening?.catch(() => undefined))?.close();
  }

  #inode(): bigint | undefined {
    return statSync(join(this.folder, STORE_FILE), { bigint: true, throwIfNoEntry: false })?.ino;
  }
}
