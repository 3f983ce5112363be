import { ReqfuseError } from "../domain/errors.js";
import type { Fit, FusionMethod } from "./method.js";
import { missingCredits } from "./score.js";
import type { Tally } from "./tally.js";

/** A fit by name, which can be carried to another table. This is also the weights file, and part of `fuse --json`. */
export interface Weights {
  /** Per model: what each of its runs' yes votes adds. */
  weights: Record<string, number>;
  /** Per model: what each missing vote adds. By default, its weight times the table's share of yes. */
  missing?: Record<string, number>;
  /** The score is multiplied by exp(this × the evidence). By default 0, which leaves the evidence out. */
  evidence?: number;
}

export function namedWeights(tally: Tally, fit: Fit): Weights {
  const byName = (numbers: number[]) =>
    Object.fromEntries(tally.voters.map(({ name }, voter) => [name, numbers[voter] ?? 0]));
  return {
    weights: byName(fit.weights),
    ...(fit.missing && { missing: byName(fit.missing) }),
    ...(fit.evidence !== undefined && { evidence: fit.evidence }),
  };
}

/** A method that learns nothing, and applies weights that were fitted elsewhere. */
export function fixedWeights(given: Weights): FusionMethod<"fixed"> {
  const weights = new Map(Object.entries(given.weights));
  const missing = new Map(Object.entries(given.missing ?? {}));
  const weightOf = (model: string): number => {
    const weight = weights.get(model);
    if (weight !== undefined) return weight;
    throw new ReqfuseError(
      `There is no weight for the model "${model}", only for: ${[...weights.keys()].join(", ")}. ` +
        "Add one, or check that the runs and the weights use the same model names.",
    );
  };
  return {
    name: "fixed",
    summary: "applies weights that were fitted elsewhere",
    supervised: false,
    fit(tally) {
      const fit = { weights: tally.voters.map(({ name }) => weightOf(name)) };
      const usual = missingCredits(tally, fit);
      const credits = tally.voters.map(({ name }, voter) => missing.get(name) ?? usual[voter] ?? 0);
      return { ...fit, missing: given.missing && credits, evidence: given.evidence };
    },
  };
}
