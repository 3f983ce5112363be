import { quantile, sum } from "../../stats/descriptive.js";
import { seededRandom } from "../../stats/random.js";
import { type Band, unreadYield, type Walk } from "./stopping-walk.js";

/** What reading a candidate gave. */
export type Yield = "found" | "repeat" | "nothing" | "unread";

/** The parts of a queue that yield at different rates, and what is expected of each. */
const WALKS = {
  ranked: { start: 0, startSpread: 2, drift: -2.5, driftSpread: 3 },
  variants: { start: -2.7, startSpread: 0.8, drift: 0, driftSpread: 0.5 },
  written: { start: 1, startSpread: 2, drift: 0, driftSpread: 0.5 },
} satisfies Record<string, Walk>;

export type Part = keyof typeof WALKS;

/** Holds the truth in at least nine simulated reviews of ten. */
export interface Range {
  low: number;
  likely: number;
  high: number;
}

const BANDS = 10;
const SMALLEST_BAND = 5;
/** However long the queue, the chance may change between bands that were read. */
const SHORTEST_STEP = 0.02;
const DRAWS = 1000;
/** Of the draws, left out on each side. Fewer than a 90% range would leave, because the model is only roughly right. */
const OUTSIDE = 0.02;
const MOST_OVERLAP = 0.7;
/** Repeats are rare at the top of a queue, so the bottom of the range allows for more than the reads have shown. */
const UNSEEN_OVERLAP = 0.15;

/** A band ends at a tenth of the candidates or of those read, so that bands are finest where most is known. */
function bandsOf(yields: Yield[]): Band[] {
  const mostRead = Math.max(SMALLEST_BAND, yields.filter((outcome) => outcome !== "unread").length / BANDS);
  const most = Math.max(SMALLEST_BAND, yields.length / BANDS);
  const bands: Band[] = [];
  for (const outcome of yields) {
    let band = bands.at(-1);
    if (!band || band.read >= mostRead || band.read + band.unread >= most) {
      band = { found: 0, read: 0, unread: 0, length: 0 };
      bands.push(band);
    }
    band[outcome === "unread" ? "unread" : "read"]++;
    if (outcome === "found") band.found++;
    band.length = Math.max(SHORTEST_STEP, (band.read + band.unread) / yields.length);
  }
  return bands;
}

/**
 * Unread candidates that each look new may repeat one another, which no read so far can show. Any share of them up
 * to this is taken to be as likely: twice the share of repeats among the valid ones read.
 */
function overlapOf(yields: Yield[]): number {
  const count = (wanted: Yield): number => yields.filter((outcome) => outcome === wanted).length;
  return Math.min(MOST_OVERLAP, (2 * count("repeat")) / (count("found") + count("repeat") + 1));
}

/**
 * How many new requirements reading on to the end would give, from each part of the queue, best first. Reading from the
 * top or at random does not bias it, since a read speaks only for its neighbours. Exactly 0 with nothing unread.
 */
export function remainingRange(parts: ReadonlyMap<Part, Yield[]>): Range {
  const random = seededRandom(0);
  const sources = Array.from(parts, ([part, yields]) => unreadYield(bandsOf(yields), WALKS[part], random));
  const overlap = overlapOf([...parts.values()].flat());
  const seemingNew = Float64Array.from({ length: DRAWS }, () => sum(sources.map((draw) => draw()))).sort();
  const distinct = seemingNew.map((count) => count * (1 - overlap * random())).sort();
  return {
    low: Math.floor(quantile(seemingNew, OUTSIDE) * (1 - overlap - UNSEEN_OVERLAP)),
    likely: Math.round(quantile(distinct, 0.5)),
    high: Math.round(quantile(distinct, 1 - OUTSIDE)),
  };
}
