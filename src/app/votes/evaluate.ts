import type { VoteTable } from "../../domain/votes.js";
import { evaluate } from "../../evaluation/evaluate.js";
import type { Evaluation } from "../../evaluation/evaluation.js";
import type { EvaluateOptions } from "../../evaluation/settings.js";
import { METHODS } from "../../fusion/methods.js";
import { fixedWeights } from "../../fusion/weights.js";
import { type FuseVotesOptions, voteTableOf } from "./fuse.js";
import { weightsOf } from "./weights.js";

export interface EvaluateVotesOptions extends EvaluateOptions, Omit<FuseVotesOptions, "method"> {}

/** Evaluates a vote table, given as it is or by its path. Any `weights` take part as the method "fixed". */
export async function evaluateVotes(
  votes: VoteTable | string,
  options: EvaluateVotesOptions = {},
): Promise<Evaluation> {
  const table = await voteTableOf(votes, options);
  const weights = await weightsOf(options.weights);
  const methods = [...(options.methods ?? METHODS), ...(weights ? [fixedWeights(weights)] : [])];
  return evaluate(table, { ...options, methods });
}
