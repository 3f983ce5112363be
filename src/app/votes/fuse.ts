import { ReqfuseError } from "../../domain/errors.js";
import type { VoteTable } from "../../domain/votes.js";
import { type FuseOptions, type Fusion, fuse } from "../../fusion/fuse.js";
import { displayOrder } from "../../fusion/order.js";
import type { Weights } from "../../fusion/weights.js";
import { readVoteTable } from "../../vote-tables/read.js";
import { weightsOf } from "./weights.js";

interface VoteSource {
  /** A table of run, configuration and model, for votes that are read from a file. */
  runsFile?: string;
}

export interface FuseVotesOptions extends VoteSource, Pick<FuseOptions, "method"> {
  /** Weights fitted elsewhere, or the path of a file of them. */
  weights?: Weights | string;
}

export interface FusedVotes extends Omit<Fusion, "scores"> {
  /** Best first. */
  ranking: { candidate: string; score: number }[];
}

/** A vote table, given as it is or by its path. */
export async function voteTableOf(votes: VoteTable | string, { runsFile }: VoteSource): Promise<VoteTable> {
  if (typeof votes === "string") return readVoteTable(votes, { runsFile });
  if (runsFile === undefined) return votes;
  throw new ReqfuseError(
    "A runs file describes the runs of a vote table file. Name the vote table too, or leave out the runs file.",
  );
}

/** Ranks the candidates of a vote table. */
export async function fuseVotes(votes: VoteTable | string, options: FuseVotesOptions = {}): Promise<FusedVotes> {
  const table = await voteTableOf(votes, options);
  const { scores, ...fit } = fuse(table, { method: options.method, weights: await weightsOf(options.weights) });
  const ranking = displayOrder(scores, table.candidates).map((row) => ({
    candidate: table.candidates[row] ?? "",
    score: scores[row] ?? 0,
  }));
  return { ...fit, ranking };
}
