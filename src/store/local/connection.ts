import Sqlite from "libsql";
import { messageOf, ReqfuseError } from "../../domain/errors.js";
import type { Sql } from "../database.js";

/** By code, or by message where libsql gives a code no name. */
const REMEDIES: [code: RegExp, remedy: string][] = [
  [
    /FULL|disk is full|IOERR|disk I\/O|ENOSPC|EFBIG|EDQUOT/,
    "the disk is full or failing. Free some space and try again; no finished work is lost",
  ],
  [/DBMOVED/, "it was moved or replaced while it was open. Open the project again"],
  [
    /READONLY|readonly database|CANTOPEN|PERM|EACCES|EROFS/,
    "permission denied. Check the permissions of the file and its folder",
  ],
  [
    /NOTADB|CORRUPT|image is malformed|no such table/,
    "it is damaged, or is not a reqfuse project. Restore it from a backup",
  ],
  [/BUSY|LOCKED|is locked/, "another program keeps it locked. Close that program and try again"],
];

/** Runs work on a project's file, and puts SQLite's and the system's errors in the user's terms. */
export function guarded<Result>(file: string, work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    if (cause instanceof ReqfuseError) throw cause;
    const symptom = `${(cause as { code?: string }).code} ${messageOf(cause).replace(/unable to open/i, "CANTOPEN")}`;
    const remedy = REMEDIES.find(([code]) => code.test(symptom))?.[1];
    throw remedy ? new ReqfuseError(`Cannot use ${file}: ${remedy}.`, { code: "failed", cause, file }) : cause;
  }
}

/** One synchronous SQLite connection, with its statements cached. */
export class Connection {
  readonly #file: string;
  readonly #database: Sqlite.Database;
  readonly #statements = new Map<string, { statement: Sqlite.Statement; returnsRows: boolean }>();

  /** `file` is what errors name, and `address` what is opened in its place, if anything is. */
  constructor(file: string, address = file) {
    this.#file = file;
    this.#database = guarded(file, () => new Sqlite(address));
    // A write that spilled to the file would lock readers out until its commit, which one in this process would block.
    this.exec("PRAGMA busy_timeout = 30000; PRAGMA cache_spill = OFF; PRAGMA temp_store = MEMORY");
  }

  exec(sql: string): void {
    guarded(this.#file, () => this.#database.exec(sql));
  }

  // libsql aborts the process on a boolean or a bare Buffer, so values are always an array of simple ones.
  query<Row>(...[sql, values = []]: Sql): Row[] {
    return guarded(this.#file, () => {
      const { statement, returnsRows } = this.#prepared(sql);
      if (returnsRows) return statement.all(values) as Row[];
      statement.run(values);
      return [];
    });
  }

  pragma(name: "user_version" | "application_id"): number {
    return this.query<Record<string, number>>(`PRAGMA ${name}`)[0]?.[name] ?? 0;
  }

  rollBack(): void {
    if (this.#database.inTransaction) this.exec("ROLLBACK");
  }

  close(): void {
    this.#database.close();
  }

  #prepared(sql: string) {
    const prepared = this.#statements.get(sql) ?? {
      statement: this.#database.prepare(sql.replaceAll("$", "?")),
      returnsRows: /^(SELECT|PRAGMA)|\bRETURNING\b/.test(sql),
    };
    this.#statements.set(sql, prepared);
    return prepared;
  }
}
