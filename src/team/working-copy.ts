import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { join, posix, relative, sep } from "node:path";
import { readConfig } from "../app/config/file.js";
import { filesOf } from "../app/consent/uses.js";
import { saveUpload, UPLOADS } from "../app/project/uploads.js";
import { ReqfuseError } from "../domain/errors.js";
import { filesUnder } from "../files/files-under.js";
import type { InputFile } from "../files/input-file.js";
import { realPath } from "../files/real-path.js";
import { writeWhole } from "../files/write-whole.js";
import type { Database } from "../store/database.js";
import { lockProject } from "../store/local/lock.js";
import { deleteFile, listFiles, readFile, requireWithinQuota, storeFile } from "./files.js";
import { changeProject } from "./projects.js";
import type { Server } from "./server.js";

/** Makes the folder for this server's working copies, and removes those that dead servers have left. */
export function makeWorkFolder(data: string): { folder: string; remove(): void } {
  const root = realPath(join(data, "work"));
  // The search for .gitignore files stops here, so the host's own never hide an upload.
  mkdirSync(join(root, ".git"), { recursive: true, mode: 0o700 });
  const folder = mkdtempSync(root + sep);
  const unlock = lockProject(folder);
  for (const other of readdirSync(root).map((name) => join(root, name))) {
    try {
      statSync(join(other, "reqfuse.lock"));
      lockProject(other)();
      rmSync(other, { recursive: true });
    } catch {
      // Its server is alive.
    }
  }
  return {
    folder,
    remove() {
      unlock();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** Edits are noticed by a file's size and time, so the same content must have the same time on every server. */
const timeOf = (digest: string): number => Number.parseInt(digest.slice(0, 7), 16);

/** A private folder with a project's stored files, which the use cases read and write as they do a local project's. */
export class WorkingCopy {
  readonly folder: string;
  readonly #database: Database;
  readonly #project: string;
  readonly #quota: number;
  /** The digest of each file as it was last read from the database, or stored there. */
  readonly #known = new Map<string, string>();
  #last: Promise<unknown> = Promise.resolve();

  constructor({ database, workFolder, quota }: Server, project: string) {
    this.#quota = quota;
    this.#database = database;
    this.#project = project;
    this.folder = mkdtempSync(workFolder + sep);
  }

  /** Takes in what any server has stored. */
  load(): Promise<void> {
    return this.#inTurn(async () => {
      const stored = await listFiles(this.#database, this.#project);
      for (const path of new Set([...stored.keys(), ...this.#known.keys()]))
        if (stored.get(path) !== this.#known.get(path)) await this.#fetch(path);
    });
  }

  /** Stores what has been written, changed or removed in the folder. */
  save(): Promise<void> {
    return this.#inTurn(async () => {
      for (const path of new Set([...filesUnder(this.folder), ...this.#known.keys()])) {
        const [known, stat] = [this.#known.get(path), statSync(join(this.folder, path), { throwIfNoEntry: false })];
        if (!stat) await this.#delete(path);
        else if (!known || stat.mtimeMs !== 1000 * timeOf(known)) await this.#store(path);
      }
    });
  }

  /** Returns its path once the database has it. It is written in turn, so that no other request's save meets a refused file. */
  upload(file: InputFile): Promise<string> {
    return this.#inTurn(async () => {
      const path = saveUpload(this.folder, file);
      try {
        if (!this.#known.has(path)) await this.#store(path);
        return path;
      } finally {
        if (!this.#known.has(path)) rmSync(join(this.folder, path), { force: true });
      }
    });
  }

  /** The files and folders that the settings name, by their paths from the project's folder. */
  async sources(): Promise<string[]> {
    const { system = [], catalogues = [], weights } = filesOf(await readConfig(this.folder));
    return [...system, ...catalogues, weights].flatMap((source) => (source ? posix.normalize(source) : []));
  }

  /** Those that `isMeant` picks, unless the settings name them. */
  async deleteUploads(isMeant: (path: string) => boolean): Promise<void> {
    const sources = await this.sources();
    for (const path of filesUnder(join(this.folder, UPLOADS)).map((each) => posix.join(UPLOADS, each)))
      if (isMeant(path) && !sources.includes(path)) rmSync(join(this.folder, path));
    await this.save();
  }

  /** Messages name files by their paths on this server, and users know them only from the project's folder. */
  withoutFolder(json: string): string {
    const forms = [this.folder, relative(".", this.folder)].sort((a, b) => b.length - a.length);
    return forms.reduce((text, form) => text.replaceAll(JSON.stringify(form + sep).slice(1, -1), ""), json);
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }

  async #fetch(path: string): Promise<void> {
    const file = await readFile(this.#database, this.#project, path);
    if (file) writeWhole(join(this.folder, path), file.bytes);
    else rmSync(join(this.folder, path), { force: true });
    this.#remember(path, file?.digest);
  }

  async #store(path: string): Promise<void> {
    const file = { path, bytes: readFileSync(join(this.folder, path)), replaces: this.#known.get(path) };
    const digest = await changeProject(this.#database, this.#project, async (session) => {
      const stored = await storeFile(session, this.#project, file);
      if (path.startsWith(`${UPLOADS}/`)) await requireWithinQuota(session, this.#project, this.#quota);
      return stored;
    });
    if (digest) return this.#remember(path, digest);
    await this.#fetch(path);
    throw new ReqfuseError(`Someone else has just saved ${path}. Try again.`, { code: "conflict" });
  }

  async #delete(path: string): Promise<void> {
    await changeProject(this.#database, this.#project, (session) => deleteFile(session, this.#project, path));
    this.#known.delete(path);
  }

  #remember(path: string, digest: string | undefined): void {
    if (!digest) return void this.#known.delete(path);
    this.#known.set(path, digest);
    utimesSync(join(this.folder, path), timeOf(digest), timeOf(digest));
  }

  #inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    const done = this.#last.then(task);
    this.#last = done.catch(() => {});
    return done;
  }
}
