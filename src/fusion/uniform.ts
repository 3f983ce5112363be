import { sum } from "../stats/descriptive.js";
import type { Fit, FusionMethod } from "./method.js";
import { type Tally, yesShare } from "./tally.js";

/** The given weights, with a missing vote counted as the table's overall share of yes. */
export function withAverageMissing(tally: Tally, weights: number[]): Fit {
  const share = tally.complete ? 0 : yesShare(tally);
  return { weights, missing: weights.map((weight) => weight * share) };
}

/** w = 1 / (number of runs), so that a score is the share of runs that drafted the candidate. */
export const uniform: FusionMethod<"uniform"> = {
  name: "uniform",
  summary: "every run counts the same",
  supervised: false,
  fit(tally) {
    const runs = sum(tally.voters.map((voter) => voter.runs.length));
    return withAverageMissing(
      tally,
      tally.voters.map(() => 1 / runs),
    );
  },
};
