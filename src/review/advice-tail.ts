import { groupBy } from "../domain/collections.js";
import { plural } from "../domain/wording.js";
import { type Part, type Range, remainingRange, type Yield } from "../evaluation/stopping.js";
import { seededHash } from "../stats/random.js";
import { isUnread } from "./candidate.js";
import type { QueueItem } from "./queue.js";
import type { State } from "./state.js";

/** What the unread part of the queue holds. */
export interface Tail {
  /** Accepted candidates, but for those that the analyst added. */
  found: number;
  /** Open and deferred candidates, but for those of excluded controls and of earlier versions. */
  unread: number;
  /** The new requirements that reading all of them would give: a 90% range. Null until enough is decided. */
  remaining: Range | null;
  /** Why there is no range yet. Null when there is one. */
  reason: string | null;
  /** The ids of the candidates to read next for that estimate: what is undecided of a random sample of the tail. */
  sample: string[];
  /** Whether even the top of the range leaves nine requirements in ten found, with most of the sample decided. */
  enough: boolean;
}

const SAMPLE_SIZE = 15;
const FEWEST_READ = 15;
const WANTED_RECALL = 0.9;
/** The share of the open candidates that stand before the tail. Skipping a few does not make all the rest a tail. */
const NEXT_UP = 0.1;

const YIELDS = {
  accepted: "found",
  duplicate: "repeat",
  rejected: "nothing",
  open: "unread",
  deferred: "unread",
} satisfies Record<QueueItem["status"], Yield>;

/** The candidates that the analyst is meant to read, or has read. */
export const toReview = (items: QueueItem[]): QueueItem[] =>
  items.filter(({ section, origin }) => section !== "excluded" && section !== "outdated" && origin !== "analyst");

/**
 * Each candidate holds a fixed lot, and the sample is the tail's lowest lots. So it is a simple random sample of the tail
 * however that is re-ranked, and what was drawn stays drawn until the review reaches it.
 */
function sampleOf(items: QueueItem[]): string[] {
  const undeferred = items.filter(({ status }) => status !== "deferred");
  const open = undeferred.filter(isUnread);
  const first = open[Math.floor(NEXT_UP * open.length)];
  if (!first) return [];
  return undeferred
    .slice(undeferred.indexOf(first))
    .map((item) => ({ item, lot: seededHash(item.id, 0) }))
    .sort((a, b) => a.lot - b.lot)
    .slice(0, SAMPLE_SIZE)
    .flatMap(({ item }) => (isUnread(item) ? item.id : []));
}

function partsOf({ review }: State, items: QueueItem[]): Map<Part, Yield[]> {
  const partOf = ({ id, origin }: QueueItem): Part =>
    origin === "team" ? "written" : review.candidates.get(id)?.variantOf ? "variants" : "ranked";
  // A deferred candidate is no poorer for having been put off, so it counts where its score puts it.
  const sunk = ({ section }: QueueItem): number => Number(section === "resembling");
  const parts = groupBy(
    items.toSorted((a, b) => sunk(a) - sunk(b) || b.score - a.score),
    partOf,
  );
  return new Map(Array.from(parts, ([part, members]) => [part, members.map(({ status }) => YIELDS[status])]));
}

export function tailOf(state: State, queue: QueueItem[]): Tail {
  const items = toReview(queue);
  const found = items.filter(({ status }) => status === "accepted").length;
  const unread = items.filter(isUnread).length;
  const sample = sampleOf(items);
  const toRead = Math.min(unread, FEWEST_READ - (items.length - unread));
  if (toRead > 0 || items.length === 0) {
    const reason =
      items.length === 0
        ? "There is nothing to review yet."
        : `It is too early to say what the queue holds. Decide ${plural(toRead, "more candidate")} first.`;
    return { found, unread, remaining: null, reason, sample, enough: false };
  }
  const remaining = remainingRange(partsOf(state, items));
  const enough = found >= WANTED_RECALL * (found + remaining.high) && sample.length <= SAMPLE_SIZE / 2;
  return { found, unread, remaining, reason: null, sample, enough };
}
