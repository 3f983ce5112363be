import { setTimeout } from "node:timers/promises";
import { fromProject, intoProject } from "../app/config/layout.js";
import type { RunOptions } from "../app/run/run.js";
import { ReqfuseError } from "../domain/errors.js";
import type { RunState } from "../server/api.js";
import { alreadyRunning, Runner } from "../server/runner.js";
import type { Lock, SharedDatabase } from "../store/database.js";
import type { Server } from "./server.js";
import type { WorkingCopy } from "./working-copy.js";

const REPORT_MS = 500;
/** A run that is resumed this often with no progress may be crashing the servers. */
const MOST_ATTEMPTS = 5;
const GIVEN_UP = "The run was stopped after repeated interruptions. Its finished calls are kept.";

export const tryRunLock = (database: SharedDatabase, project: string) => database.tryLock(`run ${project}`);

/** Each server has its working copy in another place, so a stored request has paths from the project's folder. */
const withPaths = ({ system, controls, catalog, ...rest }: RunOptions, move: (path: string) => string): RunOptions => ({
  ...rest,
  system: system?.map(move),
  controls: controls && move(controls),
  catalog: catalog && move(catalog),
});

/**
 * A project's run, on whichever server holds its lock. Its request and state are in the database, so any server can
 * show it, stop it, or resume it when the lock is free. Calls with stored replies are never repeated.
 */
export class SharedRunner {
  /** As the database last had it. */
  state: RunState | null = null;
  /** A hosted project is never deleted by a first run that fails. */
  readonly isStarting = false;
  /** Set while the run is on this server. It resolves once the lock is released. */
  working: Promise<void> | undefined;
  readonly #server: Server;
  readonly #project: string;
  readonly #files: WorkingCopy;

  constructor(server: Server, project: string, files: WorkingCopy) {
    this.#server = server;
    this.#project = project;
    this.#files = files;
  }

  async start({ env: _env, project: _project, ...options }: RunOptions): Promise<RunState> {
    const { database } = this.#server;
    const lock = await tryRunLock(database, this.#project);
    if (!lock) throw alreadyRunning();
    const request = JSON.stringify(withPaths(options, (path) => intoProject(this.#files.folder, path)));
    const state: RunState = { phase: "running", progress: null, notes: [], problems: [] };
    try {
      await database.query(
        `INSERT INTO runs VALUES ($1, $2, $3, 1, 0, 0) ON CONFLICT (project)
          DO UPDATE SET request = $2, state = $3, running = 1, stopping = 0, attempts = 0`,
        [this.#project, request, JSON.stringify(state)],
      );
    } catch (error) {
      await lock.release();
      throw error;
    }
    this.resume(lock);
    return state;
  }

  /** Carries out the stored run in the background, if it is still due, and then releases the lock. */
  resume(lock: Lock): void {
    const working: Promise<void> = this.#carryOut(lock)
      .catch((error) => this.#server.log.warn({ project: this.#project, err: error }, "run interrupted"))
      .finally(async () => {
        await lock.release();
        if (this.working === working) this.working = undefined;
      });
    this.working = working;
  }

  /** Resolves once the run has released the project, wherever it was. */
  async stop(): Promise<void> {
    const { database, closing } = this.#server;
    const sql = "UPDATE runs SET stopping = running WHERE project = $1 RETURNING state, running";
    while (!closing.aborted) {
      const [run] = await database.query<{ state: string; running: number }>(sql, [this.#project]);
      this.state = run ? JSON.parse(run.state) : null;
      if (!run?.running) return this.working;
      await setTimeout(REPORT_MS / 2);
    }
    throw new ReqfuseError("This server is shutting down. The run will stop shortly.", { code: "failed" });
  }

  async #carryOut(lock: Lock): Promise<void> {
    const { database, env, closing, log } = this.#server;
    const { folder } = this.#files;
    const [run] = await database.query<{ request: string; stopping: number; attempts: number }>(
      "UPDATE runs SET attempts = attempts + 1 WHERE project = $1 AND running = 1 RETURNING request, stopping, attempts",
      [this.#project],
    );
    if (!run) return;
    if (run.stopping || run.attempts > MOST_ATTEMPTS) {
      const problems = run.stopping ? [] : [{ message: GIVEN_UP, code: "failed" as const, fields: {} }];
      return void (await this.#report({
        phase: run.stopping ? "stopped" : "failed",
        progress: null,
        notes: [],
        problems,
      }));
    }

    const runner = new Runner();
    const state = await runner.start({
      ...withPaths(JSON.parse(run.request), (path) => fromProject(folder, path)),
      project: folder,
      env,
    });
    log.info({ project: this.#project, attempt: run.attempts }, "run started");
    const interrupted = AbortSignal.any([lock.lost, closing]);
    try {
      while (state.phase === "running" && !interrupted.aborted) {
        if (await this.#report(state)) await runner.stop();
        await Promise.race([runner.ended, setTimeout(REPORT_MS)]);
      }
    } finally {
      await runner.stop();
    }
    // It stays due, for whichever server next gets the lock.
    if (interrupted.aborted) return;
    await this.#report(state);
    log.info({ project: this.#project, result: state.phase }, "run ended");
  }

  /** Stores the run's state and the settings that it has saved. Returns whether someone has asked it to stop. */
  async #report(state: RunState): Promise<boolean> {
    const { database } = this.#server;
    await this.#files.save();
    const [run] = await database.query<{ stopping: number }>(
      "UPDATE runs SET state = $2, running = $3, attempts = attempts * $4 WHERE project = $1 RETURNING stopping",
      [
        this.#project,
        this.#files.withoutFolder(JSON.stringify(state)),
        Number(state.phase === "running"),
        Number(!state.progress?.done),
      ],
    );
    await database.notify(this.#project);
    return !run || Boolean(run.stopping);
  }
}
