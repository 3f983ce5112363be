import type { VoteTable } from "../domain/votes.js";
import { adaptive, adaptiveFrom } from "./adaptive.js";
import { type Votes, votesIn } from "./count.js";
import type { FusionMethod } from "./method.js";
import { DEFAULT_METHOD, type MethodName, methodOf } from "./methods.js";
import { scorePatterns } from "./score.js";
import { perCandidate, tallyVotes } from "./tally.js";
import { fixedWeights, namedWeights, type Weights } from "./weights.js";

export interface FuseOptions {
  method?: MethodName | FusionMethod;
  /** Weights fitted elsewhere, such as an earlier result of `fuse`. Applied as they are, unless `adaptive` is to start from them. */
  weights?: Weights;
}

export interface Fusion extends Weights {
  method: string;
  /** Per candidate, in the table's order. Higher is better, and equal vote counts tie exactly. */
  scores: Float64Array;
  /** Where the method had to depart from its usual course, and why. */
  note?: string;
}

function chosenMethod({ method, weights }: FuseOptions): FusionMethod {
  if (!weights) return methodOf(method ?? DEFAULT_METHOD);
  return method === adaptive.name ? adaptiveFrom(weights) : fixedWeights(weights);
}

export const methodNameOf = (options: FuseOptions): string => chosenMethod(options).name;

/** Scores every candidate from its votes, learning from whatever labels the table has. */
export const fuse = (table: VoteTable, options: FuseOptions = {}): Fusion => fuseCounted(votesIn(table), options);

export function fuseCounted(votes: Votes, options: FuseOptions): Fusion {
  const method = chosenMethod(options);
  const tally = tallyVotes(votes, method);
  const fit = method.fit(tally);
  return {
    method: method.name,
    ...namedWeights(tally, fit),
    scores: perCandidate(tally, scorePatterns(tally, fit)),
    ...(fit.note && { note: fit.note }),
  };
}
