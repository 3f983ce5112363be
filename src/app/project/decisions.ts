import { randomUUID } from "node:crypto";
import { userInfo } from "node:os";
import type { Actor } from "../../domain/decision.js";
import { ReqfuseError } from "../../domain/errors.js";
import { currentSandbox } from "../../files/sandbox.js";
import { type Author, decide } from "../../review/decide.js";
import type { Decision } from "../../review/decision.js";
import { parseRequest } from "../../review/decision-schema.js";
import type { State } from "../../review/state.js";
import type { Store } from "../../store/store.js";
import { syncAdditions } from "../description/read-system.js";

export interface DecideOptions {
  /** Default: the operating system's user. */
  by?: string;
  /** Default: a person, with no account. */
  actor?: Actor;
  /** The project's `revision` when the caller last looked. Another's later decision on the same candidate is a conflict. */
  seen?: number;
  /** Names the caller, whose own decisions are never conflicts, and whose `undo` takes back only its own. */
  client?: string;
  /** Names this call. Repeating it returns the same decisions and makes no new ones, so that a save can be retried. */
  batch?: string;
}

/** Checks the requests, applies them to the state and appends them to the log. Call it inside a write. */
export function recordDecisions(store: Store, state: State, requests: unknown[], options: DecideOptions): Decision[] {
  const author = authorOf(options);
  const made = state.review.batches.get(author.batch);
  if (made?.some(({ actor }) => actor.id !== author.actor?.id))
    throw new ReqfuseError(
      `Someone else has used the batch id "${author.batch}", so nothing was saved. Use a new one.`,
    );
  if (made) return made;
  const decisions = decide(state, requests.map(parseRequest), author);
  for (const decision of decisions) store.decisions.append(decision);
  syncAdditions(store, state.review);
  return decisions;
}

/** The decisions that the requests would make. Nothing is stored, and the state stays as it is. */
export const previewDecisions = (state: State, requests: unknown[], options: DecideOptions): Decision[] =>
  decide({ ...state, review: state.review.copy() }, requests.map(parseRequest), authorOf(options));

const authorOf = ({ by, actor, seen, client, batch = randomUUID() }: DecideOptions): Author => ({
  by: by?.trim() || currentUser(),
  at: new Date().toISOString(),
  ...{ actor, batch, client, seen },
  ...currentSandbox()?.signer,
});

export function currentUser(): string {
  const signer = currentSandbox()?.signer;
  if (signer) return signer.by;
  try {
    return userInfo().username;
  } catch {
    // A container may run under an id that has no name.
    return `user ${process.getuid?.()}`;
  }
}
