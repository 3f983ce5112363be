import { IDS, type Rows } from "./kinds.js";
import type { Replica } from "./replica.js";
import type { Table } from "./table.js";

/** Records of one kind, in the order they were first stored. Rows are shared, so put a new one in place of changing one. */
export class Collection<Kind extends keyof Rows> {
  readonly #replica: Replica;
  readonly #table: Table;
  readonly #idOf: (row: Rows[Kind]) => string;

  constructor(replica: Replica, kind: Kind) {
    this.#replica = replica;
    this.#table = replica.table(kind);
    this.#idOf = IDS[kind];
  }

  all(): Rows[Kind][] {
    return this.#table.all() as Rows[Kind][];
  }

  of(control: string): Rows[Kind][] {
    return this.#table.of(control) as Rows[Kind][];
  }

  get(id: string): Rows[Kind] | undefined {
    return this.#table.get(id) as Rows[Kind] | undefined;
  }

  put(rows: Iterable<Rows[Kind]>): void {
    for (const row of rows) this.#replica.stageRecord(this.#table, this.#idOf(row), row);
  }

  remove(rows: Iterable<Rows[Kind]>): void {
    for (const row of rows) this.#replica.stageRecord(this.#table, this.#idOf(row), undefined);
  }
}
