import { ReqfuseError } from "../domain/errors.js";
import type { Fit, FusionMethod } from "./method.js";
import type { Tally } from "./tally.js";
import { withAverageMissing } from "./uniform.js";

/** A fit by name, which can be carried to another table. This is also the weights file, and part of `fuse --json`. */
export interface Weights {
  /** Per model: what each of its runs' yes votes adds. */
  weights: Record<string, number>;
  /** Per model: what each missing vote adds. By default, its weight times the table's share of yes. */
  missing?: Record<string, number>;
  /** What a unit of evidence adds. By default, nothing. */
  evidence?: number;
}

export function namedWeights(tally: Tally, fit: Fit): Weights {
  const byName = (numbers: number[]) =>
    Object.fromEntries(tally.voters.map(({ name }, voter) => [name, numbers[voter] ?? 0]));
  return {
    weights: byName(fit.weights),
    // Zeros say only that this table missed no vote. Another table that does must not count those as no.
    ...(fit.missing.some((credit) => credit !== 0) && { missing: byName(fit.missing) }),
    ...(fit.evidence !== undefined && { evidence: fit.evidence }),
  };
}

/** The text of a weights file. */
export const formatWeights = ({ weights, missing, evidence }: Weights): string =>
  `${JSON.stringify({ weights, missing, evidence }, null, 2)}\n`;

/** A method that learns nothing, and applies weights that were fitted elsewhere. */
export function fixedWeights(given: Weights): FusionMethod<"fixed"> {
  const weights = new Map(Object.entries(given.weights));
  const missing = new Map(Object.entries(given.missing ?? {}));
  const weightOf = (model: string): number => {
    const weight = weights.get(model);
    if (weight !== undefined) return weight;
    throw new ReqfuseError(
      `The weights have none for the model "${model}", only for: ${[...weights.keys()].join(", ")}. ` +
        "Add it to them, or check that the runs name their models as the weights do.",
    );
  };
  return {
    name: "fixed",
    summary: "applies weights that were fitted elsewhere",
    supervised: false,
    fit(tally) {
      const fit = withAverageMissing(
        tally,
        tally.voters.map(({ name }) => weightOf(name)),
      );
      const credits = tally.voters.map(({ name }, voter) => missing.get(name) ?? fit.missing[voter] ?? 0);
      return { weights: fit.weights, missing: credits, evidence: given.evidence };
    },
  };
}
