export type Value = string | number | null;

/** SQL that both SQLite and PostgreSQL take, with `$1`, `$2`… for its values. */
export type Sql = [text: string, values?: Value[]];

export interface Session {
  query<Row>(...sql: Sql): Promise<Row[]>;
}

/** All that the store asks of a database. A driver holds no SQL of the store's. */
export interface Database extends Session {
  /** How errors name it. */
  readonly name: string;
  /** All or nothing, and durable when it resolves. */
  transaction<Result>(work: (session: Session) => Promise<Result>): Promise<Result>;
  /** For a database in this process, so that synchronous calls can see what other programs have written. */
  querySync?<Row>(...sql: Sql): Row[];
  /** Rewrites its files, so that nothing of a replaced row stays in them. */
  compact(): Promise<void>;
  close(): void;
}

export interface Lock {
  /** Aborts if the database drops the lock, as when it restarts. */
  lost: AbortSignal;
  release(): Promise<void>;
}

/** A database that a team's servers share, and that coordinates them. */
export interface SharedDatabase extends Database {
  /** Undefined if anyone holds it. It is released when its holder dies. */
  tryLock(name: string): Promise<Lock | undefined>;
  /** Tells every server's listeners, this one's included. A message is a hint, and may be lost. */
  notify(message: string): Promise<void>;
  listen(listener: (message: string) => void): Promise<void>;
  close(): Promise<void>;
}
