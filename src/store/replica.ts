import { memoize } from "../domain/collections.js";
import { ReqfuseError } from "../domain/errors.js";
import type { Decision } from "../review/decision.js";
import type { Sql } from "./database.js";
import { Table } from "./table.js";
import { CHANGES, type ChangesRow, damaged, decode, unescapeId, type Writes } from "./tables.js";

/** A change that is in memory and not yet stored. */
interface Staged {
  record?: Writes["records"][number];
  decision?: Decision;
  reply?: Writes["replies"][number];
  undo?(): void;
}

/** A project in memory: what the database held at some version, with staged changes on top. */
export class Replica {
  readonly decisions: Decision[] = [];
  /** The database's version, when it was last read or written. */
  version = 0;
  /** Counts the times that the content changed other than by staging or by new decisions, so that it must be loaded afresh. */
  resets = 0;
  readonly #project: string;
  readonly #database: string;
  readonly #tables: Table[] = [];
  readonly #staged: Staged[] = [];
  #generation: string | undefined;
  #storedDecisions = 0;
  #lastPosition = 0;

  constructor(project: string, database: string) {
    this.#project = project;
    this.#database = database;
  }

  readonly table = memoize((kind: string): Table => {
    const table = new Table(kind, this.#database);
    this.#tables.push(table);
    return table;
  });

  get changesQuery(): Sql {
    return [CHANGES, [this.#project, this.version, this.#storedDecisions]];
  }

  /** Takes in the answer to `changesQuery`, dropping what was staged if anything is new. False if it must ask again. */
  catchUp([changes]: ChangesRow[]): boolean {
    if (!changes) throw new ReqfuseError(`${this.#database} no longer holds this project.`, { code: "not-found" });
    const version = Number(changes.version);
    const replaced = changes.generation !== (this.#generation ?? changes.generation) || version < this.version;
    this.#generation = changes.generation;
    if (version === this.version && !replaced) return true;

    this.rollBack(0);
    if (replaced || changes.records) this.resets++;
    if (replaced) {
      for (const table of this.#tables) table.clear();
      this.version = this.#storedDecisions = this.decisions.length = 0;
      return false;
    }
    const decisions = (changes.decisions?.split("\n") ?? []).map((body, index) => {
      const number = this.#storedDecisions + index + 1;
      const decision = decode<Decision>(body, this.#database, `decision ${number}`);
      if (decision.number !== number) throw damaged(this.#database, `decision ${number}`);
      return decision;
    });
    for (const line of changes.records?.split("\n") ?? []) this.#take(line);
    for (const decision of decisions) this.#storedDecisions = this.decisions.push(decision);
    this.version = version;
    return true;
  }

  /** With no row, removes the record. */
  stageRecord(table: Table, id: string, row: unknown): void {
    const before = table.entry(id);
    if (!before && row === undefined) return;
    const position = before?.position ?? ++this.#lastPosition;
    table.set(id, row === undefined ? undefined : { position, row });
    this.#staged.push({ record: { kind: table.kind, id, position, row }, undo: () => table.set(id, before) });
  }

  stageDecision(decision: Decision): void {
    this.decisions.push(decision);
    this.#staged.push({ decision, undo: () => this.decisions.pop() });
  }

  stageReply(reply: Writes["replies"][number]): void {
    this.#staged.push({ reply });
  }

  get stagedCount(): number {
    return this.#staged.length;
  }

  /** Takes back all but the first `count` staged changes. */
  rollBack(count: number): void {
    if (this.#staged.length > count) this.resets++;
    for (const { undo } of this.#staged.splice(count).reverse()) undo?.();
  }

  /** What is staged, and the function to call once it is stored. */
  pending(): { writes: Writes; stored(): void } {
    const count = this.#staged.length;
    const records = this.#staged.flatMap(({ record }) => record ?? []);
    const writes = {
      records: [...new Map(records.map((record) => [`${record.kind} ${record.id}`, record])).values()],
      decisions: this.#staged.flatMap(({ decision }) => decision ?? []),
      replies: this.#staged.flatMap(({ reply }) => reply ?? []),
    };
    const stored = (): void => {
      this.#staged.splice(0, count);
      this.#storedDecisions += writes.decisions.length;
      this.version++;
    };
    return { writes, stored };
  }

  #take(line: string): void {
    // This runs for every record, and slices cost half of what a split and a parse do.
    const afterKind = line.indexOf("\t");
    const afterId = line.indexOf("\t", afterKind + 1);
    const afterPosition = line.indexOf("\t", afterId + 1);
    const position = Number(line.slice(afterId + 1, afterPosition));
    if (afterId < 0 || afterPosition < 0 || !Number.isInteger(position)) throw damaged(this.#database, "a record");
    const [id, body] = [line.slice(afterKind + 1, afterId), line.slice(afterPosition + 1)];
    this.#lastPosition = Math.max(this.#lastPosition, position);
    this.table(line.slice(0, afterKind)).set(unescapeId(id), body ? { position, body } : undefined);
  }
}
