import { randomUUID } from "node:crypto";
import { userInfo } from "node:os";
import { type Decision, decisionSchema } from "../../domain/decision.js";
import { parseInput } from "../../domain/parse-input.js";
import { decide } from "../../review/decide.js";
import type { State } from "../../review/state.js";
import type { Store } from "../../store/store.js";

export interface DecideOptions {
  /** Default: the operating system's user. */
  by?: string;
  /** The project's `revision` when the caller last looked. Another's later decision on the same candidate is a conflict. */
  seen?: number;
  /** Names the caller, whose own decisions are never conflicts, and whose `undo` takes back only its own. */
  client?: string;
  /** Names this call. Repeating it returns the same decisions and makes no new ones, so that a save can be retried. */
  batch?: string;
}

/** Checks the requests, applies them to the state and appends them to the log. Call it inside a write. */
export function recordDecisions(store: Store, state: State, requests: unknown[], options: DecideOptions): Decision[] {
  const { seen, client, batch = randomUUID() } = options;
  const made = state.review.batches.get(batch);
  if (made) return made;
  const parsed = requests.map((request) => parseInput(decisionSchema, request, "The decision"));
  const by = options.by?.trim() || currentUser();
  const decisions = decide(state, parsed, { by, at: new Date().toISOString(), batch, client, seen });
  for (const decision of decisions) store.decisions.append(decision);
  return decisions;
}

export function currentUser(): string {
  try {
    return userInfo().username;
  } catch {
    // A container may run under an id that has no name.
    return `user ${process.getuid?.()}`;
  }
}
