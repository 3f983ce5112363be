import type { RunOptions } from "../app/run/run.js";
import { ReqfuseError } from "../domain/errors.js";
import { runResult } from "../domain/run-result.js";
import type { RunState } from "./api.js";
import { errorBodyOf } from "./error-body.js";

const NOTES_KEPT = 50;

export const alreadyRunning = (): ReqfuseError =>
  new ReqfuseError("A run is already in progress. Wait for it, or stop it first.", { code: "conflict" });

/** One run at a time, in the background, so that it outlives the tab that started it. */
export class Runner {
  state: RunState | null = null;
  #stopping = new AbortController();
  ended: Promise<void> = Promise.resolve();

  /** Until a call has been answered, a failing first run may still delete its new project. */
  get isStarting(): boolean {
    return this.state?.phase === "running" && !this.state.progress?.done;
  }

  async start(options: RunOptions): Promise<RunState> {
    if (this.state?.phase === "running") throw alreadyRunning();
    this.state = { phase: "running", progress: null, notes: [], problems: [] };
    this.#stopping = new AbortController();
    this.ended = follow(this.state, { ...options, signal: this.#stopping.signal });
    return this.state;
  }

  /** Resolves once the run has released the project. Every finished call is kept. */
  stop(): Promise<void> {
    this.#stopping.abort();
    return this.ended;
  }
}

async function follow(state: RunState, options: RunOptions): Promise<void> {
  try {
    const { run } = await import("../app/run/run.js");
    const { problems } = await run({
      ...options,
      onProgress: (progress) => Object.assign(state, { progress }),
      onNote: (note) => Object.assign(state, { notes: [...state.notes, note].slice(-NOTES_KEPT) }),
    });
    state.problems = problems.slice(0, NOTES_KEPT).map((message) => ({ message, code: "failed", fields: {} }));
    state.phase = runResult({ done: state.progress?.done ?? 0, missing: state.progress?.failed ?? 0 });
  } catch (error) {
    Object.assign(
      state,
      options.signal?.aborted ? { phase: "stopped" } : { phase: "failed", problems: [errorBodyOf(error)] },
    );
  }
}
