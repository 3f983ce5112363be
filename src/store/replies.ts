import type { Ledger, Reply } from "../domain/question.js";
import type { Spending } from "../domain/records.js";
import type { Database } from "./database.js";
import type { Replica } from "./replica.js";
import type { Store } from "./store.js";
import { decode, REPLIES, REPLIES_TO, type Writes } from "./tables.js";

export const NO_SPENDING = { replies: 0, inputTokens: 0, cachedTokens: 0, outputTokens: 0, dollars: 0, unpriced: 0 };

export const addReply = (spending: Spending, { inputTokens, cachedTokens, outputTokens, cost }: Reply): Spending => ({
  replies: spending.replies + 1,
  inputTokens: spending.inputTokens + Math.round(inputTokens),
  cachedTokens: spending.cachedTokens + Math.round(cachedTokens),
  outputTokens: spending.outputTokens + Math.round(outputTokens),
  dollars: spending.dollars + (cost ?? 0),
  unpriced: spending.unpriced + (cost === null ? 1 : 0),
});

/** Every raw reply that a model ever gave. They are many and seldom read, so only their totals are in memory. */
export class Replies implements Ledger {
  readonly #store: Store;
  readonly #database: Database;
  readonly #replica: Replica;

  constructor(store: Store, database: Database, replica: Replica) {
    this.#store = store;
    this.#database = database;
    this.#replica = replica;
  }

  async replies(key: string): Promise<Reply[]> {
    const rows = await this.#database.query<{ body: string }>(REPLIES_TO, [this.#store.key, key]);
    return rows.map(({ body }) => this.#decode(body));
  }

  /** Oldest first. */
  async all(): Promise<Reply[]> {
    const rows = await this.#database.query<{ body: string }>(REPLIES, [this.#store.key]);
    return rows.map(({ body }) => this.#decode(body));
  }

  record(reply: Reply): Promise<void> {
    return this.#store.write(() => {
      const spending = this.spending();
      this.#replica.stageReply({ position: spending.replies, reply });
      this.#store.setFact("spending", addReply(spending, reply));
    });
  }

  /** Replaces replies, by their place in `all`. Call it inside a write. */
  replace(replies: Writes["replies"]): void {
    for (const reply of replies) this.#replica.stageReply(reply);
  }

  spending(): Spending {
    return this.#store.fact("spending") ?? NO_SPENDING;
  }

  #decode(body: string): Reply {
    return decode(body, this.#database.name, "a model's reply");
  }
}
