import { retryIfCutOff } from "../../domain/question.js";

/** Asks about some items at once, and about each half of them if the reply is cut off. */
export async function inHalves<Item, Result>(
  items: Item[],
  ask: (items: Item[]) => Promise<Result[]>,
): Promise<Result[]> {
  try {
    return await ask(items);
  } catch (error) {
    retryIfCutOff(error, { canAskLess: items.length > 1 });
    const half = Math.ceil(items.length / 2);
    return [...(await inHalves(items.slice(0, half), ask)), ...(await inHalves(items.slice(half), ask))];
  }
}
