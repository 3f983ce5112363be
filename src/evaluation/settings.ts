import { unique } from "../domain/collections.js";
import { ReqfuseError } from "../domain/errors.js";
import type { FusionMethod } from "../fusion/method.js";
import { METHODS, type MethodName, methodOf } from "../fusion/methods.js";
import { uniform } from "../fusion/uniform.js";

export interface EvaluateOptions {
  /** By default, every built-in one. Uniform is always evaluated, because the others are compared with it. */
  methods?: readonly (MethodName | FusionMethod)[];
  /** Depths to report besides kM and kR. */
  at?: readonly number[];
  /** The β of F_β. */
  beta?: number;
  /** How many needless reads one missed requirement is worth, in J_w. */
  costRatio?: number;
  replicates?: number;
  seed?: number;
}

export const DEFAULTS = { beta: 2, costRatio: 4, replicates: 200, seed: 0 } as const;

interface Settings extends Required<Omit<EvaluateOptions, "methods">> {
  baseline: FusionMethod;
  challengers: FusionMethod[];
}

const MAX_REPLICATES = 100_000;

function check(name: string, value: number, { from, to, whole }: { from: number; to: number; whole: boolean }): number {
  if (value >= from && value <= to && (!whole || Number.isInteger(value))) return value;
  throw new ReqfuseError(`${name} cannot be ${value}. Give a ${whole ? "whole " : ""}number from ${from} to ${to}.`);
}

export function settingsOf(options: EvaluateOptions, candidates: number): Settings {
  const [baseline = uniform, ...challengers] = unique([uniform, ...(options.methods ?? METHODS).map(methodOf)]);
  const names = [baseline, ...challengers].map(({ name }) => name);
  const twin = names.find((name, at) => names.indexOf(name) < at);
  if (twin) throw new ReqfuseError(`Two fusion methods are called "${twin}". Rename one.`);
  const cost = { from: 0.001, to: 1000, whole: false };
  return {
    baseline,
    challengers,
    at: (options.at ?? []).map((k) =>
      check("A depth among the labelled candidates", k, { from: 1, to: candidates, whole: true }),
    ),
    beta: check("Beta", options.beta ?? DEFAULTS.beta, cost),
    costRatio: check("The cost ratio", options.costRatio ?? DEFAULTS.costRatio, cost),
    replicates: check("The number of replicates", options.replicates ?? DEFAULTS.replicates, {
      from: 1,
      to: MAX_REPLICATES,
      whole: true,
    }),
    seed: check("The seed", options.seed ?? DEFAULTS.seed, { from: 0, to: 2 ** 32 - 1, whole: true }),
  };
}
