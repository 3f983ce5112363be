import type { Decision } from "../domain/decision.js";
import { bodies } from "./collection.js";
import type { Connection } from "./database.js";

/** Every decision ever made, undone ones included. Appended, never changed. */
export class DecisionLog {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** The decisions after number `seen`, oldest first. */
  since(seen: number): Decision[] {
    return bodies(this.#connection, "SELECT body FROM decisions WHERE number > ? ORDER BY number", [seen]);
  }

  append(decision: Decision): void {
    this.#connection.run("INSERT INTO decisions VALUES (?, ?)", [decision.number, JSON.stringify(decision)]);
  }
}
