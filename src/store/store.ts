import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Proposal } from "../domain/candidate.js";
import type { Catalog } from "../domain/catalog.js";
import { messageOf, ReqfuseError } from "../domain/errors.js";
import type * as Records from "../domain/records.js";
import type { Run } from "../domain/statement.js";
import { bodies, Collection } from "./collection.js";
import { Connection, type Sync } from "./database.js";
import { DecisionLog } from "./decision-log.js";
import { Replies } from "./replies.js";

export const STORE_FILE = "reqfuse.db";

/** Things that a project has one of. */
interface Facts {
  identity: { id: string; createdAt: string };
  /** Which of the descriptions is the current one. */
  description: Pick<Records.StoredDescription, "version" | "stamp">;
  /** A catalogue from a URL, whole, so that the project never depends on that URL again. */
  download: { source: string; catalog: Catalog };
  settings: Records.Settings;
  plan: Records.Plan;
  /** Digests of the wordings that worksheets have carried out, which tell a colleague's edit from an old wording. */
  handedOut: string[];
}

const itself = <Row>(row: Row): Row => row;
const byControl = <Row extends { control: string }>({ control }: Row) => ({ id: control, control });

/** A project's SQLite file. */
export class Store {
  readonly descriptions: Collection<Records.StoredDescription>;
  readonly controls: Collection<Records.ProjectControl>;
  readonly editions: Collection<Records.Edition>;
  readonly screenings: Collection<Records.Screening>;
  readonly runs: Collection<Run>;
  readonly answers: Collection<Records.StoredAnswer>;
  readonly statements: Collection<Records.StoredStatement>;
  readonly proposals: Collection<Proposal>;
  readonly aliases: Collection<Records.Alias>;
  readonly passes: Collection<Records.Pass>;
  readonly replies: Replies;
  readonly decisions: DecisionLog;
  readonly #connection: Connection;

  static exists(folder: string): boolean {
    return existsSync(join(folder, STORE_FILE));
  }

  static open(folder: string): Store {
    if (Store.exists(folder)) return new Store(join(folder, STORE_FILE));
    throw new ReqfuseError(
      `There is no project in ${folder}. Start one with "reqfuse run" or "reqfuse import", or name its folder with --project.`,
      { code: "not-found" },
    );
  }

  /** For drafting and importing, which commit too often to wait for the disk each time. */
  static openOrCreate(folder: string): Store {
    try {
      mkdirSync(folder, { recursive: true });
    } catch (cause) {
      throw new ReqfuseError(`Cannot make the folder ${folder} (${messageOf(cause)}). Name another with --project.`, {
        cause,
      });
    }
    return new Store(join(folder, STORE_FILE), "in batches");
  }

  /** An empty project that is never saved. */
  static inMemory(): Store {
    return new Store(":memory:");
  }

  private constructor(file: string, sync?: Sync) {
    const connection = new Connection(file, sync);
    this.#connection = connection;
    this.descriptions = new Collection(connection, "descriptions", ({ version }) => ({ id: version }));
    this.controls = new Collection(connection, "controls", itself);
    this.editions = new Collection(connection, "editions", byControl);
    this.screenings = new Collection(connection, "screenings", byControl);
    this.runs = new Collection(connection, "runs", itself);
    this.answers = new Collection(connection, "answers", ({ run, control, edition }) => ({
      id: JSON.stringify([run, control, edition]),
      control,
    }));
    this.statements = new Collection(connection, "statements", itself);
    this.proposals = new Collection(connection, "proposals", itself);
    this.aliases = new Collection(connection, "aliases", itself);
    this.passes = new Collection(connection, "passes", ({ control, name }) => ({
      id: JSON.stringify([control, name]),
      control,
    }));
    this.replies = new Replies(connection);
    this.decisions = new DecisionLog(connection);
    if (!this.fact("identity")) this.setFact("identity", { id: randomUUID(), createdAt: new Date().toISOString() });
  }

  fact<Name extends keyof Facts>(name: Name): Facts[Name] | undefined {
    return bodies<Facts[Name]>(this.#connection, "SELECT body FROM facts WHERE name = ?", [name])[0];
  }

  setFact<Name extends keyof Facts>(name: Name, value: Facts[Name]): void {
    this.#connection.run("REPLACE INTO facts VALUES (?, ?)", [name, JSON.stringify(value)]);
  }

  description(): Records.StoredDescription | undefined {
    return this.descriptions.get(this.fact("description")?.version ?? "");
  }

  /** Earlier versions stay, since statements and requirements cite them. */
  setDescription(description: Records.StoredDescription): void {
    this.write(() => {
      this.descriptions.put([description]);
      this.setFact("description", { version: description.version, stamp: description.stamp });
    });
  }

  /** Runs `work` on one consistent view of the project. */
  read<Result>(work: () => Result): Result {
    return this.#connection.transaction("read", work);
  }

  /** Runs `work` alone, and keeps all of it or none. */
  write<Result>(work: () => Result): Result {
    return this.#connection.transaction("write", work);
  }

  /** Differs after every change by another connection. */
  get version(): number {
    return this.#connection.value<number>("SELECT data_version AS value FROM pragma_data_version") ?? 0;
  }

  close(): void {
    this.#connection.close();
  }
}
