import { type FuseOptions, type Fusion, fuseCounted } from "../fusion/fuse.js";
import { orderByGroup, orderByScore } from "../fusion/order.js";
import type { State } from "../review/state.js";
import { SECTION_ORDER } from "./columns.js";
import type { Inspector, Profile } from "./inspector.js";
import type { QueueItem } from "./queue-item.js";
import { withSeverity } from "./risk.js";
import { pollOf } from "./votes.js";

export type { QueueItem };

/** Its lists are by row, which is the order that the candidates were made in. */
export interface Ranking {
  profiles: Profile[];
  fusion: Fusion;
  /** With severity. */
  scores: Float64Array;
  /** With no score or rank. An item that has not changed is the same object as in the last ranking. */
  unranked: QueueItem[];
  /** The rows, best first. */
  order: number[];
  /** The item at a place in that order, from 0. */
  itemAt(place: number): QueueItem;
  /** All of them, best first. They are made only on demand, since that costs more than ranking does. */
  readonly items: QueueItem[];
}

/** Fuses the votes, with the evidence and whatever the decisions teach, and orders the queue. */
export function rank(state: State, inspector: Inspector, options: FuseOptions): Ranking {
  const { columns } = inspector;
  const profiles = inspector.profiles();
  const fusion = fuseCounted(columns.votes(pollOf(state), profiles), options);
  const severities = columns.severities(profiles);
  const scores = fusion.scores.map((score, row) => withSeverity(fusion, score, severities[row] ?? null));
  const unranked = [...columns.items(profiles, inspector.matchesOf(profiles))];
  const byScore = orderByScore(columns.rowsByLot(profiles), scores);
  const order = orderByGroup(byScore, columns.sections(unranked), SECTION_ORDER.length);

  function itemAt(place: number): QueueItem {
    const row = order[place] ?? 0;
    const item = { ...(unranked[row] as QueueItem) };
    item.score = scores[row] ?? 0;
    item.rank = place + 1;
    return item;
  }
  let items: QueueItem[] | undefined;
  return {
    ...{ profiles, fusion, scores, unranked, order, itemAt },
    get items() {
      items ??= order.map((_, place) => itemAt(place));
      return items;
    },
  };
}
