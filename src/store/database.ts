import Database from "libsql";
import { messageOf, ReqfuseError } from "../domain/errors.js";
import { APPLICATION_ID, migrate } from "./migrations.js";

type Value = string | number;

/** When commits are forced to disk. Either way they outlive a kill; only a power cut can undo those not yet forced. */
const SYNC_PRAGMAS = {
  "each commit": "PRAGMA synchronous = FULL",
  "in batches": "PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 8000",
};

export type Sync = keyof typeof SYNC_PRAGMAS;

const REMEDIES: [code: RegExp, remedy: string][] = [
  [/FULL|IOERR/, "the disk is full or failing. Free some space and repeat the command; nothing finished is lost"],
  [/READONLY|CANTOPEN|PERM/, "it cannot be written. Check the permissions of the file and its folder"],
  [/NOTADB|CORRUPT/, "it is damaged, or is not a reqfuse project. Restore it from a backup, or name another --project"],
  [/BUSY|LOCKED/, "another program keeps it locked. Close that program and repeat the command"],
];

/** One SQLite connection, with its statements cached and its errors put in the user's terms. */
export class Connection {
  readonly #file: string;
  readonly #database: Database.Database;
  readonly #statements = new Map<string, Database.Statement>();

  constructor(file: string, sync: Sync = "each commit") {
    this.#file = file;
    this.#database = this.#guarded(() => new Database(file));
    try {
      this.#prepareFile(sync);
    } catch (error) {
      this.#database.close();
      throw error;
    }
  }

  exec(sql: string): void {
    this.#guarded(() => this.#database.exec(sql));
  }

  // libsql aborts the process on a boolean or a bare Buffer, so values are always an array of strings and numbers.
  run(sql: string, values: Value[] = []): void {
    this.#guarded(() => this.#statement(sql).run(values));
  }

  /** The column named `value` of the first row. */
  value<Result>(sql: string, values: Value[] = []): Result | undefined {
    return this.#guarded(() => this.#statement(sql).get(values) as { value: Result } | undefined)?.value;
  }

  /** All or nothing. `write` takes the write lock at once, so that what the work reads cannot go out of date. */
  transaction<Result>(mode: "read" | "write", work: () => Result): Result {
    if (this.#database.inTransaction) return work();
    this.exec(mode === "write" ? "BEGIN IMMEDIATE" : "BEGIN");
    try {
      const result = work();
      this.exec("COMMIT");
      return result;
    } catch (error) {
      if (this.#database.inTransaction) this.exec("ROLLBACK");
      throw error;
    }
  }

  /** libsql keeps the file open until its statements are collected, so the log is moved into it here. */
  close(): void {
    try {
      this.exec("PRAGMA wal_checkpoint(PASSIVE)");
    } catch {
      // With no room for that, the log stays beside the file, and the next connection reads it.
    }
    this.#database.close();
  }

  #prepareFile(sync: Sync): void {
    this.exec("PRAGMA busy_timeout = 30000");
    const foreign = this.value("SELECT application_id AS value FROM pragma_application_id") !== APPLICATION_ID;
    if (foreign && this.value("SELECT count(*) AS value FROM sqlite_schema") !== 0) {
      throw new ReqfuseError(`${this.#file} is not a reqfuse project. Name another folder with --project.`);
    }
    migrate(this, this.#file);
    this.exec(`PRAGMA journal_mode = WAL; ${SYNC_PRAGMAS[sync]}`);
  }

  #statement(sql: string): Database.Statement {
    const statement = this.#statements.get(sql) ?? this.#database.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  #guarded<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (cause) {
      const symptom = `${(cause as { code?: string }).code} ${messageOf(cause).replace(/unable to open/i, "CANTOPEN")}`;
      const remedy = REMEDIES.find(([code]) => code.test(symptom))?.[1];
      throw remedy ? new ReqfuseError(`Cannot use ${this.#file}: ${remedy}.`, { code: "failed", cause }) : cause;
    }
  }
}
