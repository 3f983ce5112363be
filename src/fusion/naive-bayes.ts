import { sum } from "../stats/descriptive.js";
import { likelihoodFit, neverAgainst, ratesOf } from "./likelihood.js";
import type { FusionMethod } from "./method.js";
import { uniform } from "./uniform.js";

/**
 * w = ln[TPR·(1 − FPR) / (FPR·(1 − TPR))] per model, from the labelled candidates (Perez-Acuna, Martín and Yelmo,
 * arXiv:2609.10316). Weights keep their sign once every candidate is labelled. Until then the labels are likely to
 * come from the top of a queue, a sample that makes good models look harmful, so no weight may be negative.
 */
export const naiveBayes: FusionMethod<"naive-bayes"> = {
  name: "naive-bayes",
  summary: "weighs each model by how well its votes match the labels",
  supervised: true,
  votesOnly: true,
  fit(tally) {
    if (sum(tally.valid) === 0 || sum(tally.hallucinated) === 0) {
      const note = "naive-bayes needs both a valid and a hallucinated label, so every run counts the same for now.";
      return { ...uniform.fit(tally), note };
    }
    const rates = ratesOf(tally, tally.valid, tally.hallucinated);
    return likelihoodFit(sum(tally.unlabelled) === 0 ? rates : rates.map(neverAgainst));
  },
};
