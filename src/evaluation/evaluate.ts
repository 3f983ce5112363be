import { unique } from "../domain/collections.js";
import type { VoteTable } from "../domain/votes.js";
import { votesIn } from "../fusion/count.js";
import { naiveBayes } from "../fusion/naive-bayes.js";
import { namedWeights } from "../fusion/weights.js";
import { agreementOf } from "./agreement.js";
import type { Areas } from "./areas.js";
import { BEST_CONFIGURATION, bootstrap } from "./bootstrap.js";
import { analyticTests, pairedDifferences } from "./comparisons.js";
import { cornersOf, depthsAlong, NOISE, operatingPoint, perMetric } from "./depths.js";
import { discovery } from "./discovery.js";
import type { Evaluation, MethodResult } from "./evaluation.js";
import { leaveOneControlOut } from "./held-out.js";
import { labelledPart } from "./labelled.js";
import { notesOn } from "./notes.js";
import { perturb } from "./perturbation.js";
import { type References, referencesOf } from "./references.js";
import { type EvaluateOptions, settingsOf } from "./settings.js";
import { bestOf, singlesBy } from "./singles.js";
import { type Entrant, entrantsOf, perEntrant, type Study, studyOf } from "./study.js";

function resultOf({ method, tally, fit, blocks, summary }: Entrant, study: Study, ks: number[]): MethodResult {
  const depths = depthsAlong(cornersOf(blocks), ks);
  return {
    ...summary,
    fitted: method.supervised,
    weights: namedWeights(tally, fit).weights,
    at: Object.fromEntries(depths.map((depth) => [depth.k, operatingPoint(depth, study.sample, study.costs)])),
  };
}

function upliftOf(approach: Areas, { random, linearBenchmark }: References): Record<keyof Areas, number | null> {
  const share = (area: keyof Areas): number | null => {
    const room = linearBenchmark[area] - random[area];
    return room > NOISE ? (approach[area] - random[area]) / room : null;
  };
  return { ap: share("ap"), auc: share("auc") };
}

/** The protocol of Perez-Acuna, Martín and Yelmo (arXiv:2609.10316), on a table's labelled candidates. */
export function evaluate(whole: VoteTable, options: EvaluateOptions = {}): Evaluation {
  const table = labelledPart(whole);
  const candidates = table.labels.length;
  const unlabelled = whole.labels.length - candidates;
  const settings = settingsOf(options, candidates);
  const study = studyOf(table, settings);
  const entrants = entrantsOf(study);

  const runs = singlesBy("id", study);
  const configurations = singlesBy("configuration", study);
  const best = {
    run: perMetric((metric) => bestOf(runs, metric)),
    configuration: perMetric((metric) => bestOf(configurations, metric)),
  };
  const kM = Math.max(...Object.values(runs).map(({ size }) => size));
  const kR = study.sample.valid;
  const ks = unique([kM, kR, ...settings.at]).sort((a, b) => a - b);
  const methods = perEntrant(entrants, (entrant) => resultOf(entrant, study, ks));

  const references = referencesOf(study);
  const bestAreas = { ap: best.configuration.ap.value, auc: best.configuration.auc.value };
  const heldOut = leaveOneControlOut(study);
  const replicates = bootstrap(study, settings);
  const perturbation = perturb(study);

  return {
    candidates,
    valid: study.sample.valid,
    unlabelled,
    ...study.costs,
    costRatio: settings.costRatio,
    kM,
    kR,
    weights: methods[naiveBayes.name]?.weights ?? null,
    methods,
    runs,
    configurations,
    best,
    agreement: agreementOf(study),
    ...references.figures,
    uplift: {
      [BEST_CONFIGURATION]: upliftOf(bestAreas, references.figures),
      ...perEntrant(entrants, ({ summary }) => upliftOf(summary, references.figures)),
    },
    leaveOneControlOut: heldOut,
    naiveBayesLeaveOneControlOut: heldOut?.[naiveBayes.name] ?? null,
    bootstrap: {
      replicates: settings.replicates,
      seed: settings.seed,
      ...pairedDifferences(study, { replicates, best: best.configuration }),
    },
    perturbation: perturbation && { ...perturbation, naiveBayesWins: perturbation.wins[naiveBayes.name] ?? null },
    analytic: analyticTests(study, best.run),
    discovery: discovery(votesIn(table)),
    notes: notesOn(study, { unlabelled, allRead: whole.allRead }),
    series: {
      methods: perEntrant(entrants, ({ blocks }) => cornersOf(blocks)),
      references: references.curves,
      replicates,
    },
  };
}
