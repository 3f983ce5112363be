import { decode } from "./tables.js";

/** A record in memory. A stored body is decoded when it is first asked for. */
export interface Entry {
  position: number;
  body?: string;
  row?: unknown;
}

/** The records of one kind in memory, in the order they were first stored. */
export class Table {
  readonly kind: string;
  readonly #database: string;
  #entries = new Map<string, Entry>();
  #inOrder = true;
  #lastPosition = 0;
  #byControl: Map<string, Map<string, unknown>> | undefined;

  constructor(kind: string, database: string) {
    this.kind = kind;
    this.#database = database;
  }

  entry(id: string): Entry | undefined {
    return this.#entries.get(id);
  }

  get(id: string): unknown {
    const entry = this.#entries.get(id);
    return entry && this.#rowOf(id, entry);
  }

  all(): unknown[] {
    return Array.from(this.#ordered(), ([id, entry]) => this.#rowOf(id, entry));
  }

  of(control: string): unknown[] {
    if (!this.#byControl) {
      const entries = this.#ordered();
      this.#byControl = new Map();
      for (const [id, entry] of entries) this.#index(id, this.#rowOf(id, entry));
    }
    return [...(this.#byControl.get(control)?.values() ?? [])];
  }

  /** With no entry, removes the record. */
  set(id: string, entry: Entry | undefined): void {
    const old = this.#entries.get(id);
    if (entry && entry.position !== old?.position) {
      if (old || entry.position < this.#lastPosition) [this.#inOrder, this.#byControl] = [false, undefined];
      this.#lastPosition = Math.max(this.#lastPosition, entry.position);
    }
    if (entry) this.#entries.set(id, entry);
    else this.#entries.delete(id);

    if (!this.#byControl) return;
    const [before, after] = [old && this.#rowOf(id, old), entry && this.#rowOf(id, entry)];
    if (!after) this.#byControl.get(controlOf(before))?.delete(id);
    else if (before && controlOf(before) !== controlOf(after)) this.#byControl = undefined;
    else this.#index(id, after);
  }

  clear(): void {
    this.#entries.clear();
    this.#byControl = undefined;
  }

  #ordered(): Map<string, Entry> {
    if (!this.#inOrder) this.#entries = new Map([...this.#entries].sort(([, a], [, b]) => a.position - b.position));
    this.#inOrder = true;
    return this.#entries;
  }

  #index(id: string, row: unknown): void {
    const control = controlOf(row);
    this.#byControl?.set(control, (this.#byControl.get(control) ?? new Map()).set(id, row));
  }

  #rowOf(id: string, entry: Entry): unknown {
    if (entry.body !== undefined) {
      entry.row = decode(entry.body, this.#database, `the row "${id}" of its ${this.kind}`);
      entry.body = undefined;
    }
    return entry.row;
  }
}

const controlOf = (row: unknown): string => (row as { control?: string } | undefined)?.control ?? "";
