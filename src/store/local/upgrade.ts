import { chmodSync, copyFileSync, existsSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { Connection, guarded } from "./connection.js";
import { BACKUP_FILE, fill, inMemory, keepOutOfGit, STORE_FILE, saveAs } from "./file.js";
import { FORMAT, formatOf, openImmutable } from "./format.js";
import { convertFormat1, FORMAT_1_TABLES } from "./format-1.js";
import type { Source } from "./sqlite.js";

/** A file of format 1. It is read through a converted copy in memory, until the first write upgrades it. */
export class Format1Source implements Source {
  readonly name: string;
  #connection: Connection;
  /** Of the file and its log, when the copy was made. Undefined once the file is upgraded. */
  #stamp: string | undefined;

  constructor(file: string) {
    this.name = file;
    this.#connection = this.#connect();
  }

  connection(purpose: "read" | "write"): Connection {
    if (this.#stamp === undefined) return this.#connection;
    if (purpose === "write") upgrade(this.name);
    if (purpose === "write" || this.#stamp !== stampOf(this.name)) {
      const old = this.#connection;
      this.#connection = this.#connect();
      old.close();
    }
    return this.#connection;
  }

  close(): void {
    this.#connection.close();
  }

  #connect(): Connection {
    const file = this.name;
    const stamp = stampOf(file);
    const upgraded = formatOf(file) === FORMAT;
    const connection = upgraded
      ? new Connection(file)
      : inMemory(
          file,
          readUntouched(file, (old) => convertFormat1(old, file)),
        );
    this.#stamp = upgraded ? undefined : stamp;
    return connection;
  }
}

const stampOf = (file: string): string =>
  [file, `${file}-wal`]
    .map((path) => statSync(path, { throwIfNoEntry: false }))
    .flatMap((stat) => [stat?.size, stat?.mtimeMs])
    .join();

/** The last decisions may be in a log beside the file. Reading a log writes to it, so a private copy is read. */
function readUntouched<Result>(file: string, read: (connection: Connection) => Result): Result {
  const folder = existsSync(`${file}-wal`) ? guarded(tmpdir(), () => mkdtempSync(join(tmpdir(), "reqfuse-"))) : "";
  let connection: Connection | undefined;
  try {
    const copy = join(folder, STORE_FILE);
    for (const suffix of folder ? ["", "-wal"] : []) {
      guarded(file, () => copyFileSync(file + suffix, copy + suffix));
      chmodSync(copy + suffix, 0o600);
    }
    connection = folder ? new Connection(file, copy) : openImmutable(file);
    return read(connection);
  } finally {
    connection?.close();
    if (folder) rmSync(folder, { recursive: true, force: true });
  }
}

/**
 * Keeps a backup, converts and checks a copy in memory, and swaps that in. The swap is one transaction on the same file,
 * so a failure leaves the old content whole, and no program is left writing to a file that has been replaced.
 */
function upgrade(file: string): void {
  const connection = new Connection(file);
  const isOld = (): boolean => connection.pragma("user_version") < FORMAT;
  try {
    if (!isOld()) return;
    // This moves the log into the file, and is refused while the earlier release has the project open.
    connection.exec("PRAGMA journal_mode = DELETE");
    keepOutOfGit(dirname(file));
    saveAs(connection, join(dirname(file), BACKUP_FILE), isOld);
    connection.exec("BEGIN IMMEDIATE");
    if (!isOld()) return;
    const converted = convertFormat1(connection, file);
    connection.exec(FORMAT_1_TABLES.map((table) => `DROP TABLE ${table}`).join(";"));
    fill(connection, converted);
    connection.exec("COMMIT");
  } finally {
    connection.rollBack();
    connection.close();
  }
}
