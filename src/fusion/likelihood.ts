import type { Fit } from "./method.js";
import { type Tally, votesOf } from "./tally.js";

/** How often one of a voter's runs says yes to a valid candidate, and to a hallucinated one. */
interface Rates {
  truePositive: number;
  falsePositive: number;
}

/** Enough for a vote to break a tie, and too little to outweigh a voter that the data support. */
const LEAST_WEIGHT = 0.01;

const logit = (share: number): number => Math.log(share / (1 - share));
export const logistic = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

const smoothed = ({ yes, cast }: { yes: number; cast: number }): number => (yes + 0.5) / (cast + 1);

/** From cast votes only, with half a vote added each way. A pattern's mass on either side may be fractional. */
export function ratesOf(
  tally: Tally,
  valid: Int32Array | Float64Array,
  hallucinated: Int32Array | Float64Array,
): Rates[] {
  const falsePositives = votesOf(tally, hallucinated).map(smoothed);
  return votesOf(tally, valid).map((votes, voter) => ({
    truePositive: smoothed(votes),
    falsePositive: falsePositives[voter] ?? 0,
  }));
}

/** Rates under which a yes never counts against a candidate. */
export function neverAgainst(rates: Rates): Rates {
  if (logit(rates.truePositive) - logit(rates.falsePositive) >= LEAST_WEIGHT) return rates;
  const pooled = (rates.truePositive + rates.falsePositive) / 2;
  return { truePositive: logistic(logit(pooled) + LEAST_WEIGHT), falsePositive: pooled };
}

/**
 * Scores as log-likelihood ratios, less that of a candidate to which every run said no. A missing vote is no evidence
 * either way, so it gives back what a no would have cost.
 */
export const likelihoodFit = (rates: Rates[]): Fit & { missing: number[] } => ({
  weights: rates.map(({ truePositive, falsePositive }) => logit(truePositive) - logit(falsePositive)),
  missing: rates.map(({ truePositive, falsePositive }) => Math.log((1 - falsePositive) / (1 - truePositive))),
});

/**
 * Fits the labels together with the unlabelled candidates, each of which is split between the two sides by its pattern's
 * chance of being valid, and counts for `weight` of a label. Also gives each pattern's mass on either side.
 */
export function fitWithGuesses(tally: Tally, chances: Float64Array, weight = 1) {
  const valid = new Float64Array(tally.patterns);
  const hallucinated = new Float64Array(tally.patterns);
  for (let pattern = 0; pattern < tally.patterns; pattern++) {
    const unlabelled = weight * (tally.unlabelled[pattern] ?? 0);
    const chance = chances[pattern] ?? 0;
    valid[pattern] = (tally.valid[pattern] ?? 0) + unlabelled * chance;
    hallucinated[pattern] = (tally.hallucinated[pattern] ?? 0) + unlabelled * (1 - chance);
  }
  return { fit: likelihoodFit(ratesOf(tally, valid, hallucinated).map(neverAgainst)), valid, hallucinated };
}
