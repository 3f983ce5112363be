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
