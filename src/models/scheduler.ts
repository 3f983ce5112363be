import { sumOf } from "../domain/collections.js";

/** How long the first call may have the endpoint to itself. A prefix is cached once it is read, before any reply. */
const WARM_UP_MS = 3000;
/** How much concurrency each success restores after a reduction. */
const RECOVERY = 0.25;

export interface Turn {
  /** How many times the lane had been slowed when this turn began. */
  epoch: number;
  release(): void;
}

interface Waiter {
  resolve(turn: Turn): void;
  reject(reason: unknown): void;
}

/** First in, first out, in constant time: `Array.shift` is linear on long arrays. */
class Fifo {
  #front: Waiter[] = [];
  #back: Waiter[] = [];

  get length(): number {
    return this.#front.length + this.#back.length;
  }

  join(waiter: Waiter): void {
    this.#back.push(waiter);
  }

  next(): Waiter | undefined {
    if (this.#front.length === 0) [this.#front, this.#back] = [this.#back.reverse(), this.#front];
    return this.#front.pop();
  }
}

/** One server, whose ceiling on calls at once is shared by the lanes of its models. */
export class Endpoint {
  readonly ceiling: number;
  readonly #lanes: Lane[] = [];
  readonly #oneModelAtATime: boolean;

  /** Hardware that holds one model would reload it at every call if models took turns. */
  constructor({ ceiling, oneModelAtATime }: { ceiling: number; oneModelAtATime: boolean }) {
    this.ceiling = ceiling;
    this.#oneModelAtATime = oneModelAtATime;
  }

  addLane(): Lane {
    const lane = new Lane(this);
    this.#lanes.push(lane);
    return lane;
  }

  /**
   * Gives each free place to the ready lane with the fewest calls in flight, so that a slow model cannot take them all.
   */
  dispatch(): void {
    while (sumOf(this.#lanes, (lane) => lane.active) < this.ceiling) {
      const [lane] = this.#eligible()
        .filter((each) => each.ready)
        .sort((a, b) => a.active - b.active);
      if (!lane) return;
      lane.admit();
    }
  }

  #eligible(): Lane[] {
    if (!this.#oneModelAtATime) return this.#lanes;
    const loaded = this.#lanes.filter((lane) => lane.active > 0);
    return loaded.length > 0 ? loaded : this.#lanes;
  }
}

/** One model's queue. Its limit on calls at once is halved when the server pushes back, and grows with success. */
export class Lane {
  active = 0;
  readonly #endpoint: Endpoint;
  readonly #urgent = new Fifo();
  readonly #ordinary = new Fifo();
  #limit: number;
  #epoch = 0;
  #warm = false;
  #warmUp: NodeJS.Timeout | undefined;
  #pause: { until: number; timer: NodeJS.Timeout } | undefined;
  #closed: { reason: unknown } | undefined;

  constructor(endpoint: Endpoint) {
    this.#endpoint = endpoint;
    this.#limit = endpoint.ceiling;
  }

  get ready(): boolean {
    const limit = this.#warm ? Math.floor(this.#limit) : 1;
    return !this.#pause && this.active < limit && this.#urgent.length + this.#ordinary.length > 0;
  }

  turn({ urgent }: { urgent: boolean }): Promise<Turn> {
    return new Promise((resolve, reject) => {
      this.throwIfClosed();
      (urgent ? this.#urgent : this.#ordinary).join({ resolve, reject });
      this.#endpoint.dispatch();
    });
  }

  admit(): void {
    this.active++;
    this.#warmUp ??= setTimeout(() => this.#fanOut(), WARM_UP_MS).unref();
    const release = () => {
      this.active--;
      this.#endpoint.dispatch();
    };
    this.#next()?.resolve({ epoch: this.#epoch, release });
  }

  succeeded(): void {
    this.#limit = Math.min(this.#endpoint.ceiling, this.#limit + RECOVERY);
    this.#fanOut();
  }

  /** Calls that were in flight together hit the same limit, so only the first of them counts. Says whether it did. */
  slowDown(turn: Turn): boolean {
    if (turn.epoch !== this.#epoch) return false;
    this.#epoch++;
    this.#limit = Math.max(1, this.#limit / 2);
    return true;
  }

  pause(ms: number): void {
    const until = performance.now() + ms;
    if (this.#closed || (this.#pause && this.#pause.until >= until)) return;
    clearTimeout(this.#pause?.timer);
    const resume = () => {
      this.#pause = undefined;
      this.#endpoint.dispatch();
    };
    this.#pause = { until, timer: setTimeout(resume, ms) };
  }

  /** Rejects all waiting and future calls. Says whether the lane was open. */
  close(reason: unknown): boolean {
    if (this.#closed) return false;
    this.#closed = { reason };
    clearTimeout(this.#pause?.timer);
    clearTimeout(this.#warmUp);
    for (let waiter = this.#next(); waiter; waiter = this.#next()) waiter.reject(reason);
    return true;
  }

  throwIfClosed(): void {
    if (this.#closed) throw this.#closed.reason;
  }

  #next(): Waiter | undefined {
    return this.#urgent.next() ?? this.#ordinary.next();
  }

  #fanOut(): void {
    this.#warm = true;
    this.#endpoint.dispatch();
  }
}
