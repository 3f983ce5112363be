/** Shorter waits are an ordinary part of a reply. */
const NOTICED_AFTER_SECONDS = 10;

/** Reports, once a second, for how long a model has had calls in flight without answering any. */
export class SilenceWatch {
  readonly #report: (seconds: number) => void;
  #calls = 0;
  #since = 0;
  #reported = false;
  #timer: NodeJS.Timeout | undefined;

  /** `report` is given 0 when a silence that it was told of ends. */
  constructor(report: (seconds: number) => void) {
    this.#report = report;
  }

  async during<Result>(call: Promise<Result>): Promise<Result> {
    if (this.#calls++ === 0) {
      this.#since = performance.now();
      this.#timer = setInterval(() => this.#tick(), 1000).unref();
    }
    try {
      return await call;
    } finally {
      if (--this.#calls === 0) clearInterval(this.#timer);
      this.#since = performance.now();
      if (this.#reported) this.#report(0);
      this.#reported = false;
    }
  }

  #tick(): void {
    const seconds = Math.round((performance.now() - this.#since) / 1000);
    if (seconds < NOTICED_AFTER_SECONDS) return;
    this.#reported = true;
    this.#report(seconds);
  }
}
