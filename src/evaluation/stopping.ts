import { logistic } from "../fusion/likelihood.js";
import { quantile, sum } from "../stats/descriptive.js";
import { normalDensity } from "../stats/normal.js";
import { type Random, seededRandom } from "../stats/random.js";

/** What reading a candidate gave: a new requirement, nothing, or it is still to come. */
export type Yield = "found" | "nothing" | "unread";

export interface Range {
  low: number;
  likely: number;
  high: number;
}

interface Band {
  found: number;
  read: number;
  unread: number;
}

export const STOPPING = { bands: 10, fall: 3, wander: 3, miss: 0.025 };
const DRAWS = 1000;
const MOST_TRIALS = 100;
const LOG_ODDS = Array.from({ length: 49 }, (_, step) => step / 4 - 7);

function bandsOf(yields: Yield[]): Band[] {
  const mostRead = Math.max(5, yields.filter((outcome) => outcome !== "unread").length / STOPPING.bands);
  const bands: Band[] = [];
  for (const outcome of yields) {
    let band = bands.at(-1);
    if (!band || band.read >= mostRead || band.read + band.unread >= Math.max(5, yields.length / STOPPING.bands)) {
      band = { found: 0, read: 0, unread: 0 };
      bands.push(band);
    }
    band[outcome === "unread" ? "unread" : "read"]++;
    if (outcome === "found") band.found++;
  }
  return bands;
}

function pick(weights: number[], random: Random): number {
  let rest = random() * sum(weights);
  let at = 0;
  for (; at < weights.length - 1 && rest > (weights[at] ?? 0); at++) rest -= weights[at] ?? 0;
  return at;
}

function drawsOf(yields: Yield[], random: Random): Float64Array {
  const bands = bandsOf(yields);
  const step = (band: Band, from: number, to: number): number => {
    const share = (band.read + band.unread) / yields.length;
    return normalDensity((to - from + STOPPING.fall * share) / (STOPPING.wander * Math.sqrt(share)));
  };
  let belief = LOG_ODDS.map((value) => normalDensity(value / 2));
  const beliefs = bands.map((band) => {
    const logs = LOG_ODDS.map(
      (to) =>
        Math.log(sum(LOG_ODDS.map((from, at) => (belief[at] ?? 0) * step(band, from, to)))) +
        band.found * to +
        band.read * Math.log(logistic(-to)),
    );
    const top = Math.max(...logs);
    belief = logs.map((log) => Math.exp(log - top));
    return belief;
  });
  const draws = new Float64Array(DRAWS);
  const next = new Array<number>(DRAWS).fill(0);
  for (let at = bands.length - 1; at >= 0; at--) {
    const [band, after, own = []] = [bands[at], bands[at + 1], beliefs[at]];
    if (!band) continue;
    const given = LOG_ODDS.map((to) =>
      own.map((mass, from) => mass * (after ? step(after, LOG_ODDS[from] ?? 0, to) : 1)),
    );
    const trials = Math.min(band.unread, MOST_TRIALS);
    for (let draw = 0; draw < DRAWS; draw++) {
      const level = pick(given[next[draw] ?? 0] ?? [], random);
      next[draw] = level;
      const chance = logistic(LOG_ODDS[level] ?? 0);
      for (let trial = 0; trial < trials; trial++)
        if (random() < chance) draws[draw] = (draws[draw] ?? 0) + band.unread / trials;
    }
  }
  return draws;
}

/** How many requirements the unread candidates hold. Each list is a part of the queue, best first. */
export function remainingRange(parts: Yield[][]): Range {
  const random = seededRandom(0);
  const draws = parts.map((yields) => drawsOf(yields, random));
  const totals = new Float64Array(DRAWS).map((_, draw) => sum(draws.map((part) => part[draw] ?? 0))).sort();
  return {
    low: Math.floor(quantile(totals, STOPPING.miss)),
    likely: Math.round(quantile(totals, 0.5)),
    high: Math.ceil(quantile(totals, 1 - STOPPING.miss)),
  };
}
