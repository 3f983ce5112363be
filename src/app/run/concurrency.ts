import { setImmediate } from "node:timers/promises";

/** Like `Promise.all`, but on an error it halts the rest and waits for them, so that none writes to a closed store. */
export async function allOrHalt(work: Promise<unknown>[], halt: () => Promise<void>): Promise<void> {
  try {
    await Promise.all(work);
  } catch (error) {
    await halt();
    await Promise.allSettled(work);
    throw error;
  }
}

/** Starts each item's work one turn of the event loop after the last, so that calls go out while the rest are set up. */
export function staggered<Item>(items: Item[], work: (item: Item) => Promise<void>): Promise<void>[] {
  let turn = Promise.resolve();
  return items.map((item) => {
    turn = turn.then(() => setImmediate());
    return turn.then(() => work(item));
  });
}
