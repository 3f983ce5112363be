import { mean, ratio, sum } from "../stats/descriptive.js";
import { evidenceWeight } from "./adaptive-evidence.js";
import { fitWithGuesses } from "./likelihood.js";
import type { Fit, FusionMethod } from "./method.js";
import { scorePatterns } from "./score.js";
import type { Tally } from "./tally.js";
import { uniform } from "./uniform.js";
import type { Weights } from "./weights.js";

/** After this many labels the weights are halfway from their start to what the labels say. */
const HALFWAY = { uniform: 5, carried: 30 };
/** What a guess at an unlabelled candidate counts for, beside a label. */
const GUESS = 0.25;
/** Of the mean weight: a carried weight below this would have votes count for nothing, or against. */
const LEAST_CARRIED = 0.01;

/** The same weights, scaled so that a yes from every run scores 1. */
function asShares({ voters }: Tally, weights: number[]): number[] {
  const total = sum(voters.map(({ runs }, voter) => runs.length * (weights[voter] ?? 0)));
  return weights.map((weight) => weight / total);
}

/**
 * Naive Bayes on every candidate, with an unlabelled one guessed valid by its share of the votes. Labels alone come
 * from the top of the queue, where even the hallucinations have many votes, and would make good models look harmful.
 */
function learnedWeights(tally: Tally, start: number[]): number[] {
  const { fit } = fitWithGuesses(tally, scorePatterns(tally, { weights: start }), GUESS);
  return asShares(tally, fit.weights);
}

function learn(tally: Tally, start: Fit, halfway: number): Fit {
  const labels = sum(tally.valid) + sum(tally.hallucinated);
  const trust = labels / (labels + halfway);
  const learned = labels === 0 ? [] : learnedWeights(tally, start.weights);
  const weights = start.weights.map((weight, voter) => (1 - trust) * weight + trust * (learned[voter] ?? 0));
  if (tally.evidence.every((evidence) => evidence === 0)) return { ...start, weights };
  return { ...start, weights, evidence: evidenceWeight(tally, { weights, usual: start.evidence ?? 1 }) };
}

/** A model that the weights lack starts at the mean of those that they have. */
function carriedStart(tally: Tally, { weights, evidence }: Weights): Fit {
  const given = new Map(Object.entries(weights).map(([model, weight]) => [model, Math.max(0, weight)]));
  const usual = mean([...given.values()]);
  const lacking = tally.voters.flatMap(({ name }) => (given.has(name) ? [] : `"${name}"`));
  const relative = tally.voters.map(({ name }) => Math.max(LEAST_CARRIED, ratio(given.get(name) ?? usual, usual)));
  return {
    weights: asShares(tally, relative),
    ...(evidence !== undefined && { evidence: Math.max(0, evidence) }),
    ...(lacking.length > 0 && { note: `There is no weight for ${lacking.join(", ")}, so the mean weight is used.` }),
  };
}

/**
 * Starts as Uniform, scaled by the evidence, and moves towards Naive Bayes as labels come in. Weights stay positive, and
 * a score before evidence stays a weighted share of the runs.
 */
export const adaptive: FusionMethod<"adaptive"> = {
  name: "adaptive",
  summary: "starts as uniform, adjusted by verdicts and flags, and learns each model's weight from the decisions",
  supervised: true,
  fit: (tally) => learn(tally, uniform.fit(tally), HALFWAY.uniform),
};

/** The same learner, starting from another project's weights. */
export const adaptiveFrom = (carried: Weights): FusionMethod<"adaptive"> => ({
  ...adaptive,
  fit: (tally) => learn(tally, carriedStart(tally, carried), HALFWAY.carried),
});
