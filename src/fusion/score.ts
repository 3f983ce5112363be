import { ReqfuseError } from "../domain/errors.js";
import type { Fit } from "./method.js";
import { type Tally, yesShare } from "./tally.js";

const DIGITS = 12;
const MOST_EVIDENCE = 20;

/** Per voter: what a missing vote adds under this fit. */
export function missingCredits(tally: Tally, fit: Fit): number[] {
  if (fit.missing) return fit.missing;
  const share = tally.complete ? 0 : yesShare(tally);
  return fit.weights.map((weight) => weight * share);
}

function addProducts(scores: Float64Array, counts: Int32Array, weights: number[], width: number): void {
  for (let pattern = 0, cell = 0; pattern < scores.length; pattern++) {
    let score = scores[pattern] ?? 0;
    for (let voter = 0; voter < width; voter++) score += (weights[voter] ?? 0) * (counts[cell++] ?? 0);
    scores[pattern] = score;
  }
}

/** Evidence is a factor, and so means the same for 3 runs as for 24. Good evidence raises a negative score too. */
export const scaled = (score: number, evidence: number): number =>
  evidence === 0
    ? score
    : score * Math.exp(Math.sign(score) * Math.max(-MOST_EVIDENCE, Math.min(MOST_EVIDENCE, evidence)));

function weightedSums(tally: Tally, fit: Fit): Float64Array {
  const { voters, patterns, yes, missing, evidence } = tally;
  const credits = missingCredits(tally, fit);
  const width = voters.length;
  const perEvidence = fit.evidence ?? 0;
  let reach = 0;
  voters.forEach(({ runs }, voter) => {
    reach += runs.length * Math.max(Math.abs(fit.weights[voter] ?? 0), Math.abs(credits[voter] ?? 0));
  });
  const scores = new Float64Array(patterns);
  if (reach === 0) return scores;

  // Weights are cut to the last bit that the largest possible sum can hold. No addition then rounds, so equal vote
  // counts tie exactly in any order.
  const bit = 2 ** (Math.ceil(Math.log2(reach)) - 52);
  const cut = (weight: number): number => Math.round(weight / bit) * bit;
  addProducts(scores, yes, fit.weights.map(cut), width);
  if (!tally.complete) addProducts(scores, missing, credits.map(cut), width);
  // Decimal rounding hides that cut: three thirds are 1, and 0.1 + 0.2 ties with 0.3.
  const scale = 10 ** (DIGITS - Math.round(Math.log10(reach)));
  for (let pattern = 0; pattern < patterns; pattern++) {
    scores[pattern] =
      Math.round(scaled(scores[pattern] ?? 0, perEvidence * (evidence[pattern] ?? 0)) * scale) / scale + 0;
  }
  return scores;
}

/** A finite score per pattern. */
export function scorePatterns(tally: Tally, fit: Fit): Float64Array {
  if (fit.weights?.length !== tally.voters.length) {
    throw new ReqfuseError(
      `A fusion method's fit must return { weights } at once, with one for each of the ${tally.voters.length} voters.`,
    );
  }
  const scores = fit.score?.(tally) ?? weightedSums(tally, fit);
  let sound = scores.length === tally.patterns;
  for (let pattern = 0; pattern < scores.length; pattern++) sound &&= Number.isFinite(scores[pattern]);
  if (sound) return scores;
  throw new ReqfuseError("The fusion method did not give every vote pattern a finite score. Check its weights.");
}
