import { unique } from "../domain/collections.js";
import type { Similarity } from "../evaluation/agreement.js";
import { METRICS } from "../evaluation/depths.js";
import type { Evaluation } from "../evaluation/evaluation.js";
import { pointCells, pointHeader, type ReportTable } from "./tables.js";
import { amount, decimal, FITTED_MARK, FITTED_NOTE, marked, metricNames } from "./wording.js";

/** Has no rows when the table has fewer than two controls. */
export function robustness(evaluation: Evaluation): ReportTable {
  const { leaveOneControlOut, perturbation, methods } = evaluation;
  const winsOf = (name: string): string[] => {
    const wins = perturbation?.wins[name];
    const mark = methods[name]?.fitted ? FITTED_MARK : "";
    return wins ? METRICS.map((metric) => `${wins[metric]}/${perturbation.samples}${mark}`) : [];
  };
  return {
    title: "Robustness",
    header: ["", "held-out AP", "held-out AUC", ...METRICS.map((metric) => `${metricNames(evaluation)[metric]} wins`)],
    rows: Object.entries(leaveOneControlOut ?? {}).map(([name, { ap, auc }]) => [
      name,
      decimal(ap),
      decimal(auc),
      ...winsOf(name),
    ]),
    footnote:
      "Held-out figures score each control with a fit on the others. Wins are over uniform, with one control and " +
      `one run dropped at a time and the full-data weights kept. ${FITTED_NOTE}`,
  };
}

export function nextRun({ discovery }: Evaluation): ReportTable {
  const { found, coverage, estimatedTotal, models } = discovery;
  const doublings = coverage.flatMap((count, at) =>
    Number.isInteger(Math.log2(at + 1)) || at === coverage.length - 1 ? [`${at + 1} → ${amount(count, 1)}`] : [],
  );
  const [best] = Object.entries(models).sort(([, a], [, b]) => b.nextRun - a.nextRun);
  const advice =
    best && best[1].nextRun > 0
      ? `Another run of ${best[0]} would find the most new ones: about ${amount(best[1].nextRun)}.`
      : "None was found by only one run, so another run of these models would add little.";
  const outlook =
    estimatedTotal === null
      ? "The total cannot be estimated from one run."
      : `The runs found ${found}, and Chao2 puts the total at ${Math.round(estimatedTotal)} or more. ${advice}`;
  return {
    title: "The next run",
    header: ["", "runs", "valid found", "by no other model", "new in its next run"],
    rows: Object.entries(models).map(([name, model]) => [
      name,
      ...[model.runs, model.found, model.alone].map(String),
      decimal(model.nextRun, 2),
    ]),
    footnote: `Valid candidates found, by number of runs: ${doublings.join(", ")}. ${outlook}`,
  };
}

export function weights(evaluation: Evaluation): ReportTable {
  const methods = Object.entries(evaluation.methods);
  return {
    title: "Weights",
    header: ["", ...methods.map(([name]) => marked(evaluation, name))],
    rows: unique(methods.flatMap(([, method]) => Object.keys(method.weights))).map((voter) => [
      voter,
      ...methods.map(([, method]) => decimal(new Map(Object.entries(method.weights)).get(voter))),
    ]),
    footnote: `What one run's vote adds to a score. ${FITTED_NOTE}`,
  };
}

export function agreement({ agreement }: Evaluation): ReportTable {
  const rowsOf = (prefix: string, groups: Record<string, Similarity>): string[][] =>
    Object.entries(groups)
      .filter(([, { all }]) => all !== null)
      .map(([name, { all, valid }]) => [`${prefix} ${name}`, decimal(all), decimal(valid)]);
  return {
    title: "Agreement",
    header: ["", "all candidates", "valid ones"],
    rows: [
      ...rowsOf("within configuration", agreement.withinConfiguration),
      ...rowsOf("within model", agreement.withinModel),
      ...rowsOf("between", { models: agreement.betweenModels }),
    ],
    footnote: "Mean Jaccard similarity over pairs of runs.",
  };
}

export function singles(evaluation: Evaluation): ReportTable {
  const rowsOf = (group: Evaluation["runs"]): string[][] =>
    Object.entries(group).map(([name, single]) => [
      name,
      amount(single.size),
      ...pointCells(single),
      decimal(single.ap),
      decimal(single.auc),
    ]);
  return {
    title: "Configurations and single runs",
    header: ["", "size", ...pointHeader(evaluation), "AP", "AUC"],
    rows: [["configurations"], ...rowsOf(evaluation.configurations), ["runs"], ...rowsOf(evaluation.runs)],
    footnote: "A configuration's figures follow from the mean counts of its runs, and its AP is the mean of theirs.",
  };
}
