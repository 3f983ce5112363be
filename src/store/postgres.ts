import { createHash } from "node:crypto";
import pg from "pg";
import { messageOf, ReqfuseError } from "../domain/errors.js";
import type { Lock, Session, SharedDatabase, Sql } from "./database.js";

const CHANNEL = "reqfuse";
const RECONNECT_MS = 1000;

/** A lost connection, a shutdown, a lack of resources or a refused sign-in, by SQLSTATE. Any other is a fault in the SQL. */
const UNAVAILABLE = /^(08|25|28|3D|42501|53|57|58)/;

/** The database frees the locks of a server that has vanished from the network within half a minute. */
const KEEP_ALIVE = "SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3";

/** A named statement is parsed once for each connection. Values are never in the text, so there are few texts. */
const nameOf = (text: string): string => createHash("sha256").update(text).digest("base64");

const ignore = (): void => {};

/** The PostgreSQL driver. Locks are advisory ones, and messages go by LISTEN and NOTIFY. */
export class PostgresDatabase implements SharedDatabase {
  /** Not its URL, which may hold a password. */
  readonly name = "The PostgreSQL database";
  readonly #config: pg.ClientConfig;
  readonly #pool: pg.Pool;
  /** The connections outside the pool, each of which holds a lock or listens. */
  readonly #dedicated = new Set<pg.Client>();

  constructor(url: string) {
    const types = new pg.TypeOverrides();
    types.setTypeParser(pg.types.builtins.INT8, Number);
    this.#config = {
      connectionString: url,
      application_name: "reqfuse",
      connectionTimeoutMillis: 10_000,
      idle_in_transaction_session_timeout: 60_000,
      keepAlive: true,
      types,
    };
    // A broken connection also fails its query, which is where it is reported.
    this.#pool = new pg.Pool(this.#config).on("error", ignore).on("connect", (client) => client.on("error", ignore));
  }

  query<Row>(...sql: Sql): Promise<Row[]> {
    return this.#sessionOn(this.#pool).query(...sql);
  }

  async transaction<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
    const client = await this.#pool.connect().catch(this.#explain);
    const session = this.#sessionOn(client);
    try {
      await session.query("BEGIN ISOLATION LEVEL READ COMMITTED");
      const result = await work(session);
      await session.query("COMMIT");
      client.release();
      return result;
    } catch (error) {
      await client.query("ROLLBACK").then(() => client.release(), client.release);
      throw error;
    }
  }

  async tryLock(name: string): Promise<Lock | undefined> {
    const lost = new AbortController();
    const client = await this.#connect(() => lost.abort());
    const release = (): Promise<void> => this.#disconnect(client);
    const [row] = await this.#sessionOn(client)
      .query<{ locked: boolean }>("SELECT pg_try_advisory_lock(hashtextextended($1, 0)) AS locked", [name])
      .catch((error) => release().then(() => Promise.reject(error)));
    if (row?.locked) return { lost: lost.signal, release };
    await release();
    return undefined;
  }

  async notify(message: string): Promise<void> {
    await this.query("SELECT pg_notify($1, $2)", [CHANNEL, message]);
  }

  async listen(listener: (message: string) => void): Promise<void> {
    const retry = (): void => {
      setTimeout(() => this.#pool.ending || this.listen(listener).catch(retry), RECONNECT_MS).unref();
    };
    const client = await this.#connect(retry);
    client.on("notification", ({ payload = "" }) => listener(payload));
    // It fails only with its connection, and that is retried.
    await client.query(`LISTEN ${CHANNEL}`).catch(ignore);
  }

  async compact(): Promise<void> {
    await this.query("VACUUM FULL");
  }

  async close(): Promise<void> {
    if (this.#pool.ending) return;
    await Promise.all([this.#pool.end(), ...[...this.#dedicated].map((client) => this.#disconnect(client))]);
  }

  async #connect(onLost: () => void): Promise<pg.Client> {
    const client = new pg.Client(this.#config).on("error", ignore);
    await client.connect().catch(this.#explain);
    await client.query(KEEP_ALIVE).catch(this.#explain);
    this.#dedicated.add(client);
    return client.on("end", () => this.#dedicated.delete(client) && onLost());
  }

  #disconnect(client: pg.Client): Promise<void> {
    this.#dedicated.delete(client);
    return client.end();
  }

  #sessionOn(client: Pick<pg.Pool, "query">): Session {
    return {
      query: async (...[text, values]) =>
        (await client.query({ text, values, name: values && nameOf(text) }).catch(this.#explain)).rows,
    };
  }

  readonly #explain = (cause: unknown): never => {
    if (cause instanceof pg.DatabaseError && !UNAVAILABLE.test(cause.code ?? "")) throw cause;
    const reason = messageOf(cause) || Object(cause).code;
    throw new ReqfuseError(`${this.name} is not available (${reason}). Try again once it is.`, {
      code: "failed",
      cause,
    });
  };
}
