/** Tabs still follow the queue during a constant stream of decisions, or while one of them hangs. */
const LONGEST_WAIT_MS = 500;

/**
 * Ranking a queue holds the thread for milliseconds, and a decision needs it again after each of its queries. So
 * queues are ranked one at a time, and only between decisions.
 */
export class RightOfWay {
  #running = 0;
  readonly #waiting = new Set<() => void>();

  /** Starts at once. */
  async urgent<Result>(work: () => Promise<Result>): Promise<Result> {
    this.#running++;
    try {
      return await work();
    } finally {
      if (--this.#running === 0) this.#waiting.values().next().value?.();
    }
  }

  /** Starts when nothing else is running, in the order of arrival. */
  patient<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.#running === 0) return this.urgent(work);
    return new Promise((resolve) => {
      const start = (): void => {
        clearTimeout(timer);
        this.#waiting.delete(start);
        resolve(this.urgent(work));
      };
      const timer = setTimeout(start, LONGEST_WAIT_MS);
      this.#waiting.add(start);
    });
  }
}
