import { sum } from "../stats/descriptive.js";
import type { FusionMethod } from "./method.js";

/** w = 1 / (number of runs), so that a score is the share of runs that drafted the candidate. */
export const uniform: FusionMethod<"uniform"> = {
  name: "uniform",
  summary: "every run counts the same",
  supervised: false,
  votesOnly: true,
  fit({ voters }) {
    const runs = sum(voters.map((voter) => voter.runs.length));
    return { weights: voters.map(() => 1 / runs) };
  },
};
