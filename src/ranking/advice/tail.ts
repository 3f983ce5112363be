import { plural } from "../../domain/wording.js";
import { displayOrder } from "../../fusion/order.js";
import { isUnread } from "../../review/candidate.js";
import type { State } from "../../review/state.js";
import { ratio } from "../../stats/descriptive.js";
import { seededHash } from "../../stats/random.js";
import type { QueueItem } from "../queue.js";
import { type Part, type Range, remainingRange, type Yield } from "./stopping.js";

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
  /** Whether this is a fair point to stop: few requirements are left, and most of the sample has been decided. */
  enough: boolean;
}

const SAMPLE_SIZE = 15;
/** Not the seed that breaks ties, or the sample would be the front of every tie. */
const LOT_SEED = 7;
const FEWEST_READ = 15;
/** The share of the queue's requirements to have found before stopping, by the likely figure and by the highest. */
const WANTED_RECALL = { likely: 0.93, high: 0.85 };
/** The share of the open candidates that stand before the tail. Skipping a few does not make all the rest a tail. */
const NEXT_UP = 0.1;

const YIELDS = {
  accepted: "found",
  duplicate: "repeat",
  "risk-accepted": "found",
  rejected: "nothing",
  open: "unread",
  deferred: "unread",
} satisfies Record<QueueItem["status"], Yield>;

/** The candidates that the analyst is meant to read, or has read. */
export const toReview = (items: QueueItem[]): QueueItem[] =>
  items.filter(({ section, origin }) => section !== "excluded" && section !== "outdated" && origin !== "analyst");

/**
 * The parts of the queue, each best first. Unlike the queue itself, this order leaves a variant or a deferred candidate
 * where it is when it is decided, among those that it speaks for.
 */
function partsOf({ review }: State, items: QueueItem[]): Map<Part, QueueItem[]> {
  const parts: Record<Part, QueueItem[]> = { ranked: [], written: [], variants: [] };
  const scores = items.map(({ section, score }) => (section === "resembling" ? -Number.MAX_VALUE : score));
  for (const row of displayOrder(
    scores,
    items.map(({ id }) => id),
  )) {
    const item = items[row] as QueueItem;
    const isVariant = review.candidates.get(item.id)?.spunOff;
    parts[item.origin === "team" ? "written" : isVariant ? "variants" : "ranked"].push(item);
  }
  return new Map(Object.entries(parts) as [Part, QueueItem[]][]);
}

/**
 * Each candidate holds a fixed lot, and the sample is the tail's lowest lots. So it is a simple random sample of the tail
 * however that is re-ranked, and what was drawn stays drawn until the review reaches it.
 */
function sampleOf(ordered: QueueItem[]): string[] {
  const frame = ordered.filter(({ section }) => section !== "deferred" && section !== "resembling");
  const open = frame.filter(isUnread);
  const first = open[Math.floor(NEXT_UP * open.length)];
  if (!first) return [];
  return frame
    .slice(frame.indexOf(first))
    .map((item) => ({ item, lot: seededHash(item.id, LOT_SEED) }))
    .sort((a, b) => a.lot - b.lot)
    .slice(0, SAMPLE_SIZE)
    .flatMap(({ item }) => (isUnread(item) ? item.id : []));
}

export const recallOf = (found: number, left: number): number => ratio(found, found + left, 1);

export function tailOf(state: State, queue: QueueItem[]): Tail {
  const items = toReview(queue);
  const found = items.filter(({ status }) => status === "accepted").length;
  const unread = items.filter(isUnread).length;
  const parts = partsOf(state, items);
  const sample = sampleOf([...parts.values()].flat());
  const toRead = Math.min(unread, FEWEST_READ - (items.length - unread));
  if (toRead > 0 || items.length === 0) {
    const reason =
      items.length === 0
        ? "There is nothing to review yet."
        : `It is too early to estimate how many requirements are left. Decide ${plural(toRead, "more candidate")} first.`;
    return { found, unread, remaining: null, reason, sample, enough: false };
  }
  const remaining = remainingRange(
    new Map(Array.from(parts, ([part, members]) => [part, members.map(({ status }) => YIELDS[status])])),
  );
  const enough =
    recallOf(found, remaining.likely) >= WANTED_RECALL.likely &&
    recallOf(found, remaining.high) >= WANTED_RECALL.high &&
    sample.length <= SAMPLE_SIZE / 2;
  return { found, unread, remaining, reason: null, sample, enough };
}
