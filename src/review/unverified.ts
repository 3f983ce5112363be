import { unique } from "../domain/collections.js";
import type { Review } from "./review.js";

/**
 * The names on the decisions, up to a revision, that a server cannot vouch for. Undefined if there are none.
 * An approval carries a mark of its own.
 */
export function unverifiedNames({ log }: Review, revision = Infinity): string[] | undefined {
  const unverified = log.filter(
    ({ actor, kind, number }) => actor.unverified && kind !== "approve" && number <= revision,
  );
  return unverified.length > 0 ? unique(unverified.map(({ by }) => by)) : undefined;
}
