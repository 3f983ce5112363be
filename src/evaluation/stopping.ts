import { quantile, sum } from "../stats/descriptive.js";
import { seededRandom } from "../stats/random.js";
import { type Band, unreadYield, type Walk } from "./stopping-walk.js";

/** What reading a candidate gave. */
export type Yield = "found" | "repeat" | "nothing" | "unread";

/** The parts of a queue that yield at different rates, and what is expected of each. */
const WALKS = {
  ranked: { start: 0, startSpread: 2, drift: -3, driftSpread: 3 },
  variants: { start: -2.5, startSpread: 1, drift: 0, driftSpread: 0.5 },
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
const QUANTILES = { low: 0.025, high: 0.96 };
const MOST_OVERLAP = 0.7;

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
 * Unread candidates that each look new may repeat one another, which no read so far can show. At most this share is
 * taken to: twice the share of repeats among the valid ones read.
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
  const draws = Float64Array.from({ length: DRAWS }, () => sum(sources.map((draw) => draw()))).sort();
  const overlap = overlapOf([...parts.values()].flat());
  return {
    low: Math.floor(quantile(draws, QUANTILES.low) * (1 - overlap)),
    likely: Math.round(quantile(draws, 0.5) * (1 - overlap / 2)),
    high: Math.round(quantile(draws, QUANTILES.high)),
  };
}
