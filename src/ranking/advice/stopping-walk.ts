import { logistic } from "../../fusion/likelihood.js";
import { normalDensity } from "../../stats/normal.js";
import type { Random } from "../../stats/random.js";

/** Neighbours in the queue, taken to have one chance of giving a new requirement. */
export interface Band {
  found: number;
  read: number;
  unread: number;
  /** Its share of the way from the top of the queue to the end. */
  length: number;
}

/** What is expected of the log-odds of that chance before anything is read: a normal start, then a random walk. */
export interface Walk {
  start: number;
  startSpread: number;
  /** The mean and the standard deviation of its change from the top to the end. */
  drift: number;
  driftSpread: number;
}

/** The log-odds that are considered, from 1 in 1,000 to 149 in 150. */
const LEVELS = Array.from({ length: 41 }, (_, level) => 0.3 * level - 7);
/** Keeps any jump possible, however the reads defy the walk. */
const LEAST_DENSITY = 1e-12;
/** A longer band is drawn this many times and scaled up, which only widens the range. */
const MOST_TRIALS = 100;

function runningTotals(masses: number[]): number[] {
  const totals = [...masses];
  for (let at = 1; at < totals.length; at++) totals[at] = (totals[at] ?? 0) + (totals[at - 1] ?? 0);
  return totals;
}

function pick(totals: number[], random: Random): number {
  const target = random() * (totals.at(-1) ?? 0);
  return totals.findIndex((total) => total >= target);
}

/** Per band and level: the running totals of the belief in each level of the band before. Then the belief in the last. */
function filter(bands: Band[], walk: Walk): { origins: number[][][]; last: number[] } {
  let belief = LEVELS.map((level) => normalDensity((level - walk.start) / walk.startSpread));
  const origins = bands.map(({ found, read, length }) => {
    const step = (change: number): number =>
      normalDensity((change - walk.drift * length) / (walk.driftSpread * Math.sqrt(length))) + LEAST_DENSITY;
    const ways = LEVELS.map((to) => runningTotals(LEVELS.map((from, at) => (belief[at] ?? 0) * step(to - from))));
    const logs = LEVELS.map((to, at) => Math.log(ways[at]?.at(-1) ?? 0) + found * to + read * Math.log(logistic(-to)));
    const top = Math.max(...logs);
    belief = logs.map((log) => Math.exp(log - top));
    return ways;
  });
  return { origins, last: runningTotals(belief) };
}

function successes(unread: number, chance: number, random: Random): number {
  const trials = Math.min(unread, MOST_TRIALS);
  let count = 0;
  for (let trial = 0; trial < trials; trial++) if (random() < chance) count += unread / trials;
  return count;
}

/**
 * A source of draws from the posterior of how many unread candidates are new requirements, by forward filtering and
 * backward sampling on a grid (Carter and Kohn, 1994).
 */
export function unreadYield(bands: Band[], walk: Walk, random: Random): () => number {
  const { origins, last } = filter(bands, walk);
  return () => {
    let [count, level] = [0, pick(last, random)];
    for (let at = bands.length - 1; at >= 0; at--) {
      count += successes(bands[at]?.unread ?? 0, logistic(LEVELS[level] ?? 0), random);
      level = pick(origins[at]?.[level] ?? [], random);
    }
    return count;
  };
}
