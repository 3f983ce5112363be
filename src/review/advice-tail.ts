import { plural } from "../domain/wording.js";
import { type Range, remainingRange, type Yield } from "../evaluation/stopping.js";
import { seededHash } from "../stats/random.js";
import { isUnread } from "./candidate.js";
import type { QueueItem, Ranking } from "./queue.js";

/** What the unread part of the queue holds. */
export interface Tail {
  /** Open and deferred candidates, but for those of excluded controls and of earlier versions. */
  unread: number;
  /** The new requirements that reading all of them would give. Null until the sample has been read. */
  remaining: Range | null;
  /** Why there is no range yet. Null when there is one. */
  reason: string | null;
  /** The ids of the candidates to read next for that estimate: a random sample of the tail. */
  sample: string[];
}

const SAMPLE_SIZE = 15;

const yieldOf = (item: QueueItem): Yield =>
  isUnread(item) ? "unread" : item.status === "accepted" ? "found" : "nothing";

export function tailOf({ items }: Ranking): Tail {
  const live = items
    .filter(({ section }) => section !== "excluded" && section !== "outdated")
    .sort((a, b) => b.score - a.score);
  const unread = live.filter(isUnread).length;
  const tail = unread === 0 ? [] : live.slice(live.findIndex(isUnread));
  const sample = tail
    .filter(({ status }) => status !== "deferred")
    .map((item) => ({ item, lot: seededHash(item.id, 0) }))
    .sort((a, b) => a.lot - b.lot)
    .slice(0, SAMPLE_SIZE)
    .flatMap(({ item }) => (isUnread(item) ? item.id : []));
  if (sample.length > SAMPLE_SIZE / 2) {
    const reason = `To estimate what the queue still holds, decide a random sample of ${plural(sample.length, "candidate")}.`;
    return { unread, remaining: null, reason, sample };
  }
  return { unread, remaining: remainingRange([live.map(yieldOf)]), reason: null, sample };
}
