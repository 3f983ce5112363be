import { sum } from "../stats/descriptive.js";
import { fitWithGuesses, logistic } from "./likelihood.js";
import type { Fit, FusionMethod } from "./method.js";
import { scorePatterns } from "./score.js";
import type { Tally } from "./tally.js";
import { uniform } from "./uniform.js";

const MAX_ROUNDS = 200;
const TOLERANCE = 1e-4;
/** With fewer, agreement cannot say which run is the better (Kruskal's condition for two latent classes). */
const FEWEST_RUNS = 3;

/** One round of EM: fits the rates to each pattern's chance of being valid, and then updates those chances. */
function round(tally: Tally, chances: Float64Array): { fit: Fit; chances: Float64Array } {
  const { fit, valid, hallucinated } = fitWithGuesses(tally, chances);
  const prior = Math.log((sum(valid) + 0.5) / (sum(hallucinated) + 0.5));
  const silence = -sum(tally.voters.map(({ runs }, voter) => runs.length * (fit.missing[voter] ?? 0)));
  const next = scorePatterns(tally, fit);
  for (let pattern = 0; pattern < next.length; pattern++)
    next[pattern] = logistic((next[pattern] ?? 0) + prior + silence);
  return { fit, chances: next };
}

const settled = (before: Fit, after: Fit): boolean =>
  after.weights.every((weight, voter) => Math.abs(weight - (before.weights[voter] ?? 0)) < TOLERANCE);

/**
 * The Naive Bayes model, fitted by expectation-maximisation from the share of yes votes (Dawid and Skene, 1979).
 * Labelled candidates keep their labels. Weights stay positive: a model's repeats look like agreement, and a free fit
 * can turn the order upside down.
 */
export const dawidSkene: FusionMethod<"dawid-skene"> = {
  name: "dawid-skene",
  summary: "weighs each model by how well it agrees with the rest; needs no labels",
  supervised: false,
  votesOnly: true,
  fit(tally) {
    const start = uniform.fit(tally);
    if (sum(tally.voters.map(({ runs }) => runs.length)) < FEWEST_RUNS && sum(tally.unlabelled) > 0) {
      return {
        ...start,
        note: `dawid-skene needs ${FEWEST_RUNS} runs to tell them apart, so every run counts the same.`,
      };
    }
    let state = round(tally, scorePatterns(tally, start));
    for (let rounds = 1; rounds < MAX_ROUNDS; rounds++) {
      const before = state.fit;
      state = round(tally, state.chances);
      if (settled(before, state.fit)) break;
    }
    return state.fit;
  },
};
