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

export interface StoreOptions {
  sharesDatabase?: boolean;
  /** Refuses a decision by throwing, which takes back the work that made it. */
  checkDecision?(decision: Decision, log: readonly Decision[]): void;
  onCommit?(): void;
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
  readonly assessments: Collection<"assessments">;
  readonly mappings: Collection<"mappings">;
  readonly passes: Collection<"passes">;
  readonly imports: Collection<"imports">;
  readonly baselines: Collection<"baselines">;
  readonly replies: Replies;
  /** Every decision ever made, undone ones included. Appended, never changed. */
  readonly decisions = {
    /** Those after number `seen`, oldest first. */
    since: (seen: number): Decision[] => this.#replica.decisions.slice(seen),
    append: (decision: Decision): void => {
      // Staged first, so that a refusal counts as a reset, and the caller's state that has the decision is dropped.
      this.#replica.stageDecision(decision);
      this.#options.checkDecision?.(decision, this.#replica.decisions);
    },
  };
  readonly #database: Database;
  readonly #options: StoreOptions;
  readonly #replica: Replica;
  readonly #synchroniser: Synchroniser;

  static async open(database: Database, key: string, options: StoreOptions = {}): Promise<Store> {
    const store = new Store(database, key, options);
    await store.catchUp();
    return store;
  }

  private constructor(database: Database, key: string, options: StoreOptions) {
    const replica = new Replica(key, database.name);
    this.key = key;
    this.#database = database;
    this.#options = options;
    this.#replica = replica;
    this.#synchroniser = new Synchroniser(database, replica, key, options.onCommit);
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
    this.assessments = new Collection(replica, "assessments");
    this.mappings = new Collection(replica, "mappings");
    this.passes = new Collection(replica, "passes");
    this.imports = new Collection(replica, "imports");
    this.baselines = new Collection(replica, "baselines");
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

  /** Differs once another's records have come in, or changes were taken back. With a local database, it catches up first. */
  get version(): number {
    // A shared connection may be in the middle of another store's transaction.
    if (!this.#options.sharesDatabase) this.#synchroniser.catchUpSync();
    return this.#replica.resets;
  }

  /** The number of the last write that it has made or taken in. */
  get storedVersion(): number {
    return this.#replica.version;
  }

  /** All that is stored, replies included. */
  async content(): Promise<Writes> {
    return (await import("./transfer.js")).readContent(this.#database, this.key);
  }

  compact(): Promise<void> {
    return this.#database.compact();
  }

  /** Closes its database, unless other projects share that. */
  close(): void {
    if (!this.#options.sharesDatabase) this.#database.close();
  }
}
