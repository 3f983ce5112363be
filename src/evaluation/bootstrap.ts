import { memoize } from "../domain/collections.js";
import { scorePatterns } from "../fusion/score.js";
import { type Tally, votersOf } from "../fusion/tally.js";
import { bitsInBoth, countInBoth, setBit } from "../stats/bits.js";
import { mean, quantile, variance } from "../stats/descriptive.js";
import { type Random, seededRandom } from "../stats/random.js";
import { blocksOfPatterns } from "./blocks.js";
import { METRICS, type Metric, NOISE, perMetric, summarise } from "./depths.js";
import { draftsOf, OWN_FIGURE, type Sample, singleOf } from "./singles.js";
import { entrantsOf, fitOn, type Study, split } from "./study.js";

export const BEST_CONFIGURATION = "best configuration";

/** One approach's figures on each replicate's test part. */
export type Replicates = Record<Metric, Float64Array>;

/** A paired difference over the replicates. Its range describes them, and is not a confidence interval. */
export interface Spread {
  mean: number;
  p05: number;
  p95: number;
  /** A tie does not count as a win. */
  winRate: number;
  monteCarloError: number;
}

/** The rows that all of as many draws with replacement miss. They overwrite `scratch`, which has a cell per row. */
function outOfBag(scratch: Int32Array, random: Random): Int32Array {
  const missed = scratch.fill(1);
  for (let draw = 0; draw < missed.length; draw++) missed[(random() * missed.length) | 0] = 0;
  let count = 0;
  // Written with no branch, since no processor can predict which rows were drawn.
  for (let row = 0; row < missed.length; row++) {
    const kept = missed[row] ?? 0;
    scratch[count] = row;
    count += kept;
  }
  return scratch.subarray(0, count);
}

function partOf(whole: Sample, rows: Int32Array): Sample {
  const chosen = new Int32Array(whole.validRows.length);
  for (let at = 0; at < rows.length; at++) setBit(chosen, rows[at] ?? 0);
  const valid = countInBoth(chosen, whole.validRows);
  const validRows = bitsInBoth(chosen, whole.validRows);
  const hallucinatedRows = bitsInBoth(chosen, whole.hallucinatedRows);
  return { validRows, hallucinatedRows, valid, hallucinated: rows.length - valid };
}

/**
 * The out-of-bag bootstrap. Each method is refitted on the distinct candidates drawn, and scored on the rest. The best
 * configuration is chosen anew on each test part and for each metric, which favours it.
 */
export function bootstrap(study: Study, options: { replicates: number; seed: number }): Record<string, Replicates> {
  const { table, costs } = study;
  const random = seededRandom(options.seed);
  const blank = (): Replicates => perMetric(() => new Float64Array(options.replicates));
  const best = blank();
  const entrants = entrantsOf(study).map((entrant) => ({ ...entrant, figures: blank() }));
  const configurations = votersOf(table.runs, "configuration").map((voter) => draftsOf(voter, study.drafted));
  const scratch = new Int32Array(table.labels.length);

  for (let replicate = 0; replicate < options.replicates; replicate++) {
    const rows = outOfBag(scratch, random);
    const splitOf = memoize((tally: Tally) => split(tally, table.labels, rows));
    for (const { method, tally, figures } of entrants) {
      const { chosen: test, rest: bag } = splitOf(tally);
      const summary = summarise(blocksOfPatterns(scorePatterns(tally, fitOn(method, tally, bag)), test), costs);
      for (const metric of METRICS) figures[metric][replicate] = summary[metric];
    }
    const sample = partOf(study.sample, rows);
    const singles = configurations.map((drafts) => singleOf(drafts, sample, costs));
    for (const metric of METRICS) {
      best[metric][replicate] = Math.max(...singles.map((single) => single[OWN_FIGURE[metric]]));
    }
  }
  return Object.fromEntries([
    [BEST_CONFIGURATION, best],
    ...entrants.map(({ method, figures }) => [method.name, figures] as const),
  ]);
}

export const differences = (a: Float64Array, b: Float64Array): Float64Array =>
  a.map((value, replicate) => value - (b[replicate] ?? 0));

export function spreadOf(gains: Float64Array): Spread {
  const sorted = gains.toSorted();
  return {
    mean: mean(gains),
    p05: quantile(sorted, 0.05),
    p95: quantile(sorted, 0.95),
    winRate: gains.filter((gain) => gain > NOISE).length / gains.length,
    monteCarloError: Math.sqrt(variance(gains) / gains.length),
  };
}
