import type { FusedVotes } from "../../app/votes/fuse.js";
import { decimal } from "../../report/wording.js";
import { type OutputLine, table } from "../output.js";

/** Tied candidates share a rank. */
export function fusionView({ method, weights, ranking }: FusedVotes): OutputLine[] {
  let rank = 0;
  const rows = ranking.map(({ candidate, score }, at) => {
    if (score !== ranking[at - 1]?.score) rank = at + 1;
    return [String(rank), candidate, decimal(score)];
  });
  const weightRows = Object.entries(weights).map(([model, weight]) => [model, decimal(weight)]);
  return [...table(["model", `${method} weight`], weightRows), "", ...table(["rank", "candidate", "score"], rows, 2)];
}
