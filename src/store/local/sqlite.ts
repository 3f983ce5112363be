import type { Database, Session, Sql } from "../database.js";
import type { Connection } from "./connection.js";

/** SQLite waits for a lock synchronously, so two connections of one process must take turns or one would block both. */
let lastTurn: Promise<unknown> = Promise.resolve();

/** Runs work while no SQLite transaction of this process is open. None waits for anything but SQLite, so turns are short. */
export function inTurn<Result>(work: () => Result | Promise<Result>): Promise<Result> {
  const turn = lastTurn.then(work);
  lastTurn = turn.catch(() => {});
  return turn;
}

/** Where a driver's connection comes from. A file of an older format is read through one and written through another. */
export interface Source {
  name: string;
  connection(purpose: "read" | "write"): Connection;
  close(): void;
}

export const sourceOf = (name: string, connection: Connection): Source => ({
  name,
  connection: () => connection,
  close: () => connection.close(),
});

/** The SQLite driver. It keeps the default rollback journal, so whatever is committed is in the one file. */
export class SqliteDatabase implements Database {
  readonly name: string;
  readonly #source: Source;

  constructor(source: Source) {
    this.name = source.name;
    this.#source = source;
  }

  querySync<Row>(...sql: Sql): Row[] {
    return this.#source.connection("read").query(...sql);
  }

  query<Row>(...sql: Sql): Promise<Row[]> {
    return inTurn(() => this.querySync<Row>(...sql));
  }

  transaction<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
    return inTurn(async () => {
      const connection = this.#source.connection("write");
      connection.exec("BEGIN IMMEDIATE");
      try {
        const result = await work({ query: async (...sql) => connection.query(...sql) });
        connection.exec("COMMIT");
        return result;
      } finally {
        connection.rollBack();
      }
    });
  }

  compact(): Promise<void> {
    return inTurn(() => this.#source.connection("write").exec("VACUUM"));
  }

  close(): void {
    this.#source.close();
  }
}
