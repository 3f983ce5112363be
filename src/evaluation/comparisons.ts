import { YES } from "../domain/votes.js";
import { perCandidate } from "../fusion/tally.js";
import { sum } from "../stats/descriptive.js";
import { delong, type Interval, type Reading, wald } from "./analytic.js";
import { BEST_CONFIGURATION, differences, type Replicates, type Spread, spreadOf } from "./bootstrap.js";
import { type Metric, perMetric } from "./depths.js";
import { type Entrant, entrantsOf, type Study } from "./study.js";

export const BEST_RUN = "best run";

/** Such as "naive-bayes vs uniform": the first less the second. */
export type Comparison = `${string} vs ${string}`;

export const versus = (first: string, second: string): Comparison => `${first} vs ${second}`;

export interface Difference extends Spread {
  /** On the full data. */
  delta: number;
}

export interface Tests {
  auc: Interval;
  maxJw: Interval;
}

/** The best run or configuration, for each metric. */
export type Winners = Record<Metric, { name: string; value: number }>;

/** Each method against the best configuration, and each other method against Uniform. */
export function pairedDifferences(
  study: Study,
  { replicates, best }: { replicates: Record<string, Replicates>; best: Winners },
): Record<Comparison, Record<Metric, Difference>> {
  const figuresOf = (name: string, metric: Metric) => replicates[name]?.[metric] ?? new Float64Array();
  const against = (other: string, whole: Record<Metric, number>) => (entrant: Entrant) => [
    versus(entrant.method.name, other),
    perMetric((metric) => ({
      delta: entrant.summary[metric] - whole[metric],
      ...spreadOf(differences(figuresOf(entrant.method.name, metric), figuresOf(other, metric))),
    })),
  ];
  const bestFigures = perMetric((metric) => best[metric].value);
  return Object.fromEntries([
    ...entrantsOf(study).map(against(BEST_CONFIGURATION, bestFigures)),
    ...study.challengers.map(against(study.baseline.method.name, study.baseline.summary)),
  ]);
}

/** Uniform against the best single run, and each other method against Uniform. Null without two of each label. */
export function analyticTests(study: Study, best: Winners): Record<Comparison, Tests> | null {
  const { table, sample, baseline } = study;
  if (sample.valid < 2 || sample.hallucinated < 2) return null;
  const { labels, runs, votes } = table;
  const readingOf = ({ tally, scores, summary }: Entrant): Reading => ({
    scores: perCandidate(tally, scores),
    k: summary.maxJwAt,
  });
  const bestRun = (metric: Metric): Reading => {
    const run = runs.findIndex(({ id }) => id === best[metric].name);
    const scores = new Float64Array(labels.length).map((_, row) => Number(votes[row * runs.length + run] === YES));
    return { scores, k: sum(scores) };
  };
  const test = (first: Reading, byAuc: Reading, byJw: Reading): Tests => ({
    auc: delong(first.scores, byAuc.scores, labels),
    maxJw: wald(first, byJw, { labels, w: study.costs.youdenWeight }),
  });
  const uniform = readingOf(baseline);
  return Object.fromEntries([
    [versus(baseline.method.name, BEST_RUN), test(uniform, bestRun("auc"), bestRun("maxJw"))],
    ...study.challengers.map((entrant) => [
      versus(entrant.method.name, baseline.method.name),
      test(readingOf(entrant), uniform, uniform),
    ]),
  ]);
}
