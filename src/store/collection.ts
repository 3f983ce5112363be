import type { Connection } from "./database.js";

/**
 * The `body` of every row of a query, parsed. SQLite joins the rows into one JSON array, because crossing from
 * native code once per row costs several times more than parsing.
 */
export function bodies<Row>(connection: Connection, query: string, values: (string | number)[] = []): Row[] {
  const joined = connection.value<string | null>(`SELECT group_concat(body, ',') AS value FROM (${query})`, values);
  return JSON.parse(`[${joined ?? ""}]`);
}

/** Records of one kind, in the order they were first stored. Keys and bodies are JSON, which also escapes NUL. */
export class Collection<Row> {
  readonly #connection: Connection;
  readonly #table: string;
  readonly #keyOf: (row: Row) => { id: string; control?: string };

  constructor(connection: Connection, table: string, keyOf: (row: Row) => { id: string; control?: string }) {
    this.#connection = connection;
    this.#table = table;
    this.#keyOf = keyOf;
  }

  all(): Row[] {
    return bodies(this.#connection, `SELECT body FROM ${this.#table} ORDER BY rowid`);
  }

  of(control: string): Row[] {
    const query = `SELECT body FROM ${this.#table} WHERE control = ? ORDER BY rowid`;
    return bodies(this.#connection, query, [JSON.stringify(control)]);
  }

  get(id: string): Row | undefined {
    return bodies<Row>(this.#connection, `SELECT body FROM ${this.#table} WHERE id = ?`, [JSON.stringify(id)])[0];
  }

  put(rows: Iterable<Row>): void {
    const sql = `INSERT INTO ${this.#table} VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET body = excluded.body`;
    for (const row of rows) {
      const { id, control = "" } = this.#keyOf(row);
      this.#connection.run(sql, [JSON.stringify(id), JSON.stringify(control), JSON.stringify(row)]);
    }
  }

  remove(rows: Iterable<Row>): void {
    for (const row of rows) {
      this.#connection.run(`DELETE FROM ${this.#table} WHERE id = ?`, [JSON.stringify(this.#keyOf(row).id)]);
    }
  }
}
