import { AsyncResource } from "node:async_hooks";
import { setImmediate } from "node:timers/promises";
import type { Database, Session } from "./database.js";
import type { Replica } from "./replica.js";
import { type ChangesRow, LOCK_PROJECT, statementsFor } from "./tables.js";

interface Request {
  work(): unknown;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** Keeps a replica and its database in step. Writes that are asked for together share one commit. */
export class Synchroniser {
  readonly #database: Database;
  readonly #replica: Replica;
  readonly #project: string;
  readonly #onCommit: (() => void) | undefined;
  readonly #waiting: Request[] = [];
  #last: Promise<unknown> = Promise.resolve();
  #locked = false;

  constructor(database: Database, replica: Replica, project: string, onCommit?: () => void) {
    this.#database = database;
    this.#replica = replica;
    this.#project = project;
    this.#onCommit = onCommit;
  }

  catchUp(): Promise<void> {
    return this.#inTurn(() => this.#read(this.#database));
  }

  /** Does nothing where the database cannot answer at once, or while the write lock keeps everyone else out. */
  catchUpSync(): void {
    const [database, replica] = [this.#database, this.#replica];
    if (this.#locked || !database.querySync) return;
    while (!replica.catchUp(database.querySync<ChangesRow>(...replica.changesQuery)));
  }

  write<Result>(work: () => Result): Promise<Result> {
    return new Promise((resolve, reject) => {
      // Work that shares a commit must still run in the sandbox of the request that asked for it.
      const request = { work: AsyncResource.bind(work), resolve, reject };
      if (this.#waiting.push(request) === 1) void this.#inTurn(() => this.#commitWaiting());
    });
  }

  #inTurn(task: () => Promise<void>): Promise<void> {
    const done = this.#last.then(task);
    this.#last = done.catch(() => {});
    return done;
  }

  async #read(session: Session): Promise<void> {
    const replica = this.#replica;
    for (;;) {
      const { resets, version } = replica;
      const changes = await session.query<ChangesRow>(...replica.changesQuery);
      // A synchronous call may have caught up meanwhile, and this answer would then be taken in twice.
      if (resets === replica.resets && version === replica.version && replica.catchUp(changes)) return;
    }
  }

  async #commitWaiting(): Promise<void> {
    await setImmediate();
    const requests = this.#waiting.splice(0);
    const refusals = new Map<Request, unknown>();
    try {
      const { firstInvalid } = await import("./schemas.js");
      const { results, stored } = await this.#database.transaction(async (session) => {
        await session.query(LOCK_PROJECT, [this.#project]);
        this.#locked = true;
        await this.#read(session);
        const results = requests.flatMap((request) => this.#stage(request, refusals));
        if (results.length === 0 || this.#replica.stagedCount === 0) return { results };

        const { writes, stored } = this.#replica.pending();
        const invalid = firstInvalid(writes);
        if (invalid) throw new Error(`The store refuses ${invalid}.`);
        for (const sql of statementsFor(this.#project, this.#replica.version + 1, writes)) await session.query(...sql);
        return { results, stored };
      });
      stored?.();
      if (stored) this.#onCommit?.();
      for (const { request, result } of results) request.resolve(result);
    } catch (error) {
      this.#replica.rollBack(0);
      for (const request of requests) if (!refusals.has(request)) refusals.set(request, error);
    } finally {
      this.#locked = false;
      // Only now, since a caller may close the database as soon as it hears, and that would abort an open transaction.
      for (const [{ reject }, error] of refusals) reject(error);
    }
  }

  /** Work that throws leaves nothing staged, and does not hinder the others in its commit. */
  #stage(request: Request, refusals: Map<Request, unknown>): { request: Request; result: unknown }[] {
    const before = this.#replica.stagedCount;
    try {
      return [{ request, result: request.work() }];
    } catch (error) {
      this.#replica.rollBack(before);
      refusals.set(request, error);
      return [];
    }
  }
}
