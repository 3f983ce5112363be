import type { Lock, SharedDatabase } from "../database.js";
import { inTurn, SqliteDatabase } from "./sqlite.js";

/** For a team with one server, whose locks and messages need not leave its process. */
export class SharedSqliteDatabase extends SqliteDatabase implements SharedDatabase {
  readonly #held = new Set<string>();
  readonly #listeners: ((message: string) => void)[] = [];

  async tryLock(name: string): Promise<Lock | undefined> {
    if (this.#held.has(name)) return undefined;
    this.#held.add(name);
    return { lost: new AbortController().signal, release: async () => void this.#held.delete(name) };
  }

  async notify(message: string): Promise<void> {
    for (const listener of this.#listeners) listener(message);
  }

  async listen(listener: (message: string) => void): Promise<void> {
    this.#listeners.push(listener);
  }

  override close(): Promise<void> {
    return inTurn(() => super.close());
  }
}
