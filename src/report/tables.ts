import { BEST_CONFIGURATION } from "../evaluation/bootstrap.js";
import { BEST_RUN, type Comparison, versus } from "../evaluation/comparisons.js";
import { METRICS, type Metric, type OperatingPoint } from "../evaluation/depths.js";
import type { Evaluation } from "../evaluation/evaluation.js";
import { uniform } from "../fusion/uniform.js";
import {
  amount,
  decimal,
  FITTED_MARK,
  FITTED_NOTE,
  fName,
  marked,
  metricNames,
  percent,
  pValue,
  range,
} from "./wording.js";

/** A table in words, for the terminal and the page alike. Its first column names the row; the rest are figures. */
export interface ReportTable {
  title: string;
  header: string[];
  /** A row of one cell heads the rows below it. */
  rows: string[][];
  footnote: string;
}

export const pointHeader = (evaluation: Evaluation): string[] => [
  "precision",
  "recall",
  "fall-out",
  fName(evaluation),
  "Jw",
];

export const pointCells = ({ precision, recall, fallout, f2, jw }: OperatingPoint): string[] =>
  [precision, recall, fallout, f2, jw].map((value) => decimal(value));

export function operatingPoints(evaluation: Evaluation): ReportTable {
  const { methods, configurations, best, kM, kR } = evaluation;
  const { name } = best.configuration.maxF2;
  const single = configurations[name];
  const depthName = (k: string): string =>
    [k === String(kM) && "kM", k === String(kR) && "kR"].filter(Boolean).join(" = ") || k;
  const methodRows = Object.entries(methods).flatMap(([method, { at }]) =>
    Object.entries(at).map(([k, point]) => [
      `${marked(evaluation, method)} at ${depthName(k)}`,
      k,
      ...pointCells(point),
    ]),
  );
  return {
    title: "Operating points",
    header: ["", "k", ...pointHeader(evaluation)],
    rows: [
      ...(single ? [[`${BEST_CONFIGURATION} (${name})`, amount(single.size), ...pointCells(single)]] : []),
      ...methodRows,
    ],
    footnote: `kM is the size of the largest run, and kR the number of valid candidates. ${FITTED_NOTE}`,
  };
}

export function globalMetrics(evaluation: Evaluation): ReportTable {
  const { methods, configurations, best, uplift, random, linearBenchmark, patternOracle } = evaluation;
  const names = metricNames(evaluation);
  const areaCells = (name: string, ap: number, auc: number): string[] => [
    decimal(ap),
    percent(uplift[name]?.ap),
    decimal(auc),
    percent(uplift[name]?.auc),
  ];
  const { ap, auc, maxF2, maxJw } = best.configuration;
  const bestCells = [maxF2, maxJw].flatMap(({ name, value }) => [
    decimal(value),
    amount(configurations[name]?.size ?? 0),
  ]);
  const references = {
    random,
    [`linear benchmark${FITTED_MARK}`]: linearBenchmark,
    [`pattern oracle${FITTED_MARK}`]: patternOracle,
  };
  const winners = METRICS.every((metric) => best.configuration[metric].name === ap.name)
    ? ap.name
    : METRICS.map((metric) => `${best.configuration[metric].name} by ${names[metric]}`).join(", ");
  return {
    title: "Global metrics",
    header: ["", "AP", "uplift", "AUC", "uplift", names.maxF2, "at k", names.maxJw, "at k"],
    rows: [
      [BEST_CONFIGURATION, ...areaCells(BEST_CONFIGURATION, ap.value, auc.value), ...bestCells],
      ...Object.entries(methods).map(([name, result]) => [
        marked(evaluation, name),
        ...areaCells(name, result.ap, result.auc),
        ...[decimal(result.maxF2), String(result.maxF2At), decimal(result.maxJw), String(result.maxJwAt)],
      ]),
      ...Object.entries(references).map(([name, areas]) => [name, decimal(areas.ap), "", decimal(areas.auc)]),
    ],
    footnote: `Uplift runs from random (0%) to the linear benchmark (100%). The best configuration is ${winners}. ${FITTED_NOTE}`,
  };
}

function differenceRows(evaluation: Evaluation, resampled: Comparison, tested: Comparison): string[][] {
  const analyticCells = (metric: Metric): string[] => {
    const test = metric === "auc" || metric === "maxJw" ? evaluation.analytic?.[tested]?.[metric] : undefined;
    return test ? [decimal(test.delta), range(test.low, test.high), pValue(test.p)] : [];
  };
  return METRICS.flatMap((metric) => {
    const difference = evaluation.bootstrap[resampled]?.[metric];
    if (!difference) return [];
    const { delta, mean, monteCarloError, p05, p95, winRate } = difference;
    const bootstrapCells = [decimal(mean), decimal(monteCarloError, 4), range(p05, p95), percent(winRate)];
    return [[metricNames(evaluation)[metric], decimal(delta), ...bootstrapCells, ...analyticCells(metric)]];
  });
}

export function pairedDifferences(evaluation: Evaluation): ReportTable {
  const { methods, bootstrap } = evaluation;
  const rows = Object.keys(methods).flatMap((name) => {
    const [resampled, tested] = name === uniform.name ? [BEST_CONFIGURATION, BEST_RUN] : [uniform.name, uniform.name];
    return [
      [`${marked(evaluation, name)} − ${resampled}`],
      ...differenceRows(evaluation, versus(name, resampled), versus(name, tested)),
    ];
  });
  return {
    title: "Paired differences",
    header: ["", "full-data Δ", "mean Δ", "MC error", "5–95% range", "wins", "analytic Δ", "95% interval", "p"],
    rows,
    footnote:
      `Mean, Monte Carlo error, range and wins are over ${bootstrap.replicates} out-of-bag replicates (seed ${bootstrap.seed}), ` +
      "each with a new fit; a range is not a confidence interval. The analytic tests are DeLong's for AUC and Wald's " +
      `for Jw, and set ${uniform.name} against the best single run. ${FITTED_MARK}\u00a0Its full-data and analytic figures ` +
      "are fitted on the labels that they are scored on.",
  };
}
