import type { Access } from "../../domain/access.js";
import type { CallFailure } from "../../domain/question.js";
import type { PoolEvent } from "../../models/events.js";

/** A host that has calls in flight, and has answered none of them for a while. */
export interface Silence {
  host: string;
  seconds: number;
  /** When an attempt is given up. */
  timeoutSeconds: number;
}

/** How far one command has come. */
export interface Progress {
  done: number;
  failed: number;
  total: number;
  inputTokens: number;
  outputTokens: number;
  /** Null once any reply's price is unknown. */
  dollars: number | null;
  /** Attempts that went wrong and were made again. */
  retries: number;
  silences: Silence[];
  /** Null until a call has finished, and while a host is silent or has told a model to wait. */
  secondsLeft: number | null;
}

export interface Observer {
  /** Before the first call: every file that is read, and every host that is contacted. */
  onAccess?(access: Access[]): void;
  onProgress?(progress: Progress): void;
  /** One line that the user should read: what changed, what will be redrafted, which model stopped. */
  onNote?(note: string): void;
}

/** Further reasons for retries are only counted. */
const RETRY_REASONS_NOTED = 5;
const NOTED_WAIT_SECONDS = 5;

/** Counts a command's calls, and tells the observer. */
export class ProgressTracker {
  /** Why calls failed or were not sent, each reason once. */
  readonly failures = new Map<string, CallFailure>();
  readonly #observer: Observer;
  readonly #started = performance.now();
  /** By model. */
  readonly #silences = new Map<string, Silence>();
  readonly #retryReasons = new Set<string>();
  #pausedUntil = 0;
  readonly #progress = {
    done: 0,
    failed: 0,
    total: 0,
    inputTokens: 0,
    outputTokens: 0,
    dollars: 0 as number | null,
    retries: 0,
  };

  constructor(observer: Observer) {
    this.#observer = observer;
  }

  note(note: string): void {
    this.#observer.onNote?.(note);
  }

  expect(calls: number): void {
    this.#progress.total += calls;
    if (calls !== 0) this.#report();
  }

  finish(calls: number): void {
    this.#progress.done += calls;
    this.#report();
  }

  fail(calls: number, failure: CallFailure): void {
    this.#progress.failed += calls;
    this.failures.set(failure.message, failure);
    this.#report();
  }

  /** At the end, what is not done includes the calls that had to wait for one that failed. */
  leave(callsDue: number): void {
    this.#progress.failed = callsDue;
    this.#progress.total = this.#progress.done + callsDue;
    this.#report();
  }

  readonly onEvent = (event: PoolEvent): void => {
    const progress = this.#progress;
    switch (event.type) {
      case "reply": {
        if (event.replayed) return;
        const { inputTokens, outputTokens, cost } = event.reply;
        progress.inputTokens += inputTokens;
        progress.outputTokens += outputTokens;
        progress.dollars = progress.dollars === null || cost === null ? null : progress.dollars + cost;
        return;
      }
      case "adjusted":
        this.note(`${event.model}: ${event.reason}.`);
        return;
      case "stopped":
        return;
      case "silent": {
        const { model, host, seconds, timeoutSeconds } = event;
        if (seconds > 0) this.#silences.set(model, { host, seconds, timeoutSeconds });
        else this.#silences.delete(model);
        break;
      }
      case "waiting":
        if (event.seconds < NOTED_WAIT_SECONDS) this.#retry(event);
        else this.note(`${event.model} waits ${Math.round(event.seconds)} s: ${event.reason}`);
        this.#pausedUntil = Math.max(this.#pausedUntil, performance.now() + event.seconds * 1000);
        break;
      case "retrying":
        this.#retry(event);
    }
    this.#report();
  };

  #retry({ model, reason }: { model: string; reason: string }): void {
    this.#progress.retries++;
    const note = `${model} is asked again: ${reason}.`;
    if (this.#retryReasons.has(note) || this.#retryReasons.size === RETRY_REASONS_NOTED) return;
    this.#retryReasons.add(note);
    this.note(note);
  }

  #report(): void {
    const { done, failed, total } = this.#progress;
    const now = performance.now();
    const silences = [...new Map(Array.from(this.#silences.values(), (each) => [each.host, each])).values()];
    const isSteady = done > 0 && silences.length === 0 && now >= this.#pausedUntil;
    const secondsLeft = isSteady ? ((now - this.#started) / 1000 / done) * (total - done - failed) : null;
    this.#observer.onProgress?.({ ...this.#progress, silences, secondsLeft });
  }
}
