import { randomUUID } from "node:crypto";
import type { StoredDescription } from "../domain/records.js";
import type { Decision } from "../review/decision.js";
import { Collection } from "./collection.js";
import type { Database, Sql } from "./database.js";
import type { Facts } from "./kinds.js";
import { Replica } from "./replica.js";
import { Replies } from "./replies.js";
import { Synchroniser } from "./synchroniser.js";
import { CREATE_PROJECT, statementsFor, type Writes } from "./tables.js";

/** The statements that add a project to a database: a new one, or one with the given content. */
export function projectStatements(key: string, content?: Writes): Sql[] {
  const identity = { kind: "identity", id: "", position: 0, row: { id: key, createdAt: new Date().toISOString() } };
  const writes = content ?? { records: [identity], decisions: [], replies: [] };
  return [[CREATE_PROJECT, [key, randomUUID()]], ...statementsFor(key, 1, writes)];
}

/**
 * One project of a database. Its records are read and changed in memory, synchronously, and `write` stores the changes.
 * A change outside `write` is provisional: the next write stores it, unless another program has written first.
 */
export class Store {
  /** The project's globally unique key. */
  readonly key: string;
  readonly descriptions: Collection<"descriptions">;
  readonly transcripts: Collection<"transcripts">;
  readonly catalogs: Collection<"catalogs">;
  readonly controls: Collection<"controls">;
  readonly editions: Collection<"editions">;
  readonly screenings: Collection<"screenings">;
  readonly runs: Collection<"runs">;
  readonly answers: Collection<"answers">;
  readonly statements: Collection<"statements">;
  readonly proposals: Collection<"proposals">;
  readonly aliases: Collection<"aliases">;
  readonly passes: Collection<"passes">;
  readonly imports: Collection<"imports">;
  readonly replies: Replies;
  /** Every decision ever made, undone ones included. Appended, never changed. */
  readonly decisions = {
    /** Those after number `seen`, oldest first. */
    since: (seen: number): Decision[] => this.#replica.decisions.slice(seen),
    append: (decision: Decision): void => this.#replica.stageDecision(decision),
  };
  readonly #database: Database;
  readonly #replica: Replica;
  readonly #synchroniser: Synchroniser;

  static async open(database: Database, key: string): Promise<Store> {
    const store = new Store(database, key);
    await store.catchUp();
    return store;
  }

  private constructor(database: Database, key: string) {
    const replica = new Replica(key, database.name);
    this.key = key;
    this.#database = database;
    this.#replica = replica;
    this.#synchroniser = new Synchroniser(database, replica, key);
    this.descriptions = new Collection(replica, "descriptions");
    this.transcripts = new Collection(replica, "transcripts");
    this.catalogs = new Collection(replica, "catalogs");
    this.controls = new Collection(replica, "controls");
    this.editions = new Collection(replica, "editions");
    this.screenings = new Collection(replica, "screenings");
    this.runs = new Collection(replica, "runs");
    this.answers = new Collection(replica, "answers");
    this.statements = new Collection(replica, "statements");
    this.proposals = new Collection(replica, "proposals");
    this.aliases = new Collection(replica, "aliases");
    this.passes = new Collection(replica, "passes");
    this.imports = new Collection(replica, "imports");
    this.replies = new Replies(this, database, replica);
  }

  fact<Name extends keyof Facts>(name: Name): Facts[Name] | undefined {
    return this.#replica.table(name).get("") as Facts[Name] | undefined;
  }

  setFact<Name extends keyof Facts>(name: Name, value: Facts[Name]): void {
    this.#replica.stageRecord(this.#replica.table(name), "", value);
  }

  description(): StoredDescription | undefined {
    return this.descriptions.get(this.fact("description")?.version ?? "");
  }

  /** Takes the project's write lock, catches up, runs `work`, and stores all that it changed or none of it. */
  write<Result>(work: () => Result): Promise<Result> {
    return this.#synchroniser.write(work);
  }

  /** Takes in what others have written. */
  catchUp(): Promise<void> {
    return this.#synchroniser.catchUp();
  }

  /** Differs once another's write has come in, or changes were taken back. With a local database, it catches up first. */
  get version(): number {
    this.#synchroniser.catchUpSync();
    return this.#replica.resets;
  }

  compact(): Promise<void> {
    return this.#database.compact();
  }

  /** Closes its database. */
  close(): void {
    this.#database.close();
  }
}
