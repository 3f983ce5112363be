import type { CallFailure, Model } from "../../domain/question.js";
import type { PoolEvent } from "../../models/events.js";

/** How far one command has come. */
export interface Progress {
  done: number;
  failed: number;
  total: number;
  inputTokens: number;
  outputTokens: number;
  /** Null once any reply's price is unknown. */
  dollars: number | null;
  /** Null until a call has finished. */
  secondsLeft: number | null;
}

export interface Observer {
  onProgress?(progress: Progress): void;
  /** One line that the user should read: what changed, what will be redrafted, which model stopped. */
  onNote?(note: string): void;
}

/** Counts a command's calls, and tells the observer. */
export class ProgressTracker {
  /** Why calls failed or were not sent, each reason once. */
  readonly failures = new Map<string, CallFailure>();
  readonly #observer: Observer;
  readonly #started = performance.now();
  readonly #progress: Progress = {
    done: 0,
    failed: 0,
    total: 0,
    inputTokens: 0,
    outputTokens: 0,
    dollars: 0,
    secondsLeft: null,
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

  readonly onEvent = (event: PoolEvent): void => {
    if (event.type === "waiting" && event.seconds >= 5) {
      this.note(`${event.model} waits ${Math.round(event.seconds)} s: ${event.reason}`);
    }
    if (event.type !== "reply" || event.replayed) return;
    const { inputTokens, outputTokens, cost } = event.reply;
    const progress = this.#progress;
    progress.inputTokens += inputTokens;
    progress.outputTokens += outputTokens;
    progress.dollars = progress.dollars === null || cost === null ? null : progress.dollars + cost;
  };

  #report(): void {
    const { done, failed, total } = this.#progress;
    const seconds = (performance.now() - this.#started) / 1000;
    const secondsLeft = done === 0 ? null : (seconds / done) * (total - done - failed);
    this.#observer.onProgress?.({ ...this.#progress, secondsLeft });
  }
}

/** The same model, with a count of the questions that it has answered. */
export function counted(model: Model): { model: Model; calls: number } {
  const tally = {
    calls: 0,
    model: {
      name: model.name,
      contextTokens: model.contextTokens,
      get replyTokens() {
        return model.replyTokens;
      },
      get takesImages() {
        return model.takesImages;
      },
      async ask(question) {
        const answer = await model.ask(question);
        tally.calls++;
        return answer;
      },
    } satisfies Model,
  };
  return tally;
}
