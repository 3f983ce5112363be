import type { Ledger, Reply, Usage } from "../domain/question.js";
import { bodies } from "./collection.js";
import type { Connection } from "./database.js";

export interface Spending extends Usage {
  /** In US dollars, over the replies whose price is known. */
  dollars: number;
  /** Replies whose price is not. */
  unpriced: number;
}

/** Every raw reply that a model ever gave. Appended, never changed. */
export class Replies implements Ledger {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  replies(key: string): Reply[] {
    return bodies(this.#connection, "SELECT body FROM replies WHERE key = ? ORDER BY rowid", [key]);
  }

  all(): Reply[] {
    return bodies(this.#connection, "SELECT body FROM replies ORDER BY rowid");
  }

  isEmpty(): boolean {
    return this.#connection.value("SELECT 1 AS value FROM replies LIMIT 1") === undefined;
  }

  record(reply: Reply): void {
    const tokens = [reply.inputTokens, reply.cachedTokens, reply.outputTokens].map(Math.round);
    this.#connection.run("INSERT INTO replies VALUES (?, ?, ?, ?, nullif(?, -1), ?)", [
      reply.key,
      ...tokens,
      reply.cost ?? -1,
      JSON.stringify(reply),
    ]);
  }

  spending(): Spending {
    const query = `SELECT json_object(
      'inputTokens', total(input_tokens), 'cachedTokens', total(cached_tokens), 'outputTokens', total(output_tokens),
      'dollars', total(cost), 'unpriced', count(*) - count(cost)) AS value FROM replies`;
    return JSON.parse(this.#connection.value<string>(query) ?? "");
  }
}
