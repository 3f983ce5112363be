import type { Block } from "./grouping.js";
import { cell } from "./linkage.js";

/**
 * For each cluster, from 0 to 1: its greatest mean similarity to a cluster that more runs drafted. Such a near miss is
 * likely the same requirement in other words, and is best read later. A run that drafted both took them for two
 * requirements, so only the share of runs that are absent from the larger cluster counts.
 */
export function echoesIn({ drafts, similarity }: Block, clusters: number[][]): number[] {
  const voted = clusters.map((members) => ({
    members,
    runs: new Set(members.flatMap((member) => drafts[member]?.runs ?? [])),
  }));
  return voted.map(({ members, runs }) => {
    let echo = 0;
    for (const other of voted) {
      if (other.runs.size <= runs.size) continue;
      let [sum, both] = [0, 0];
      for (const ours of members) for (const theirs of other.members) sum += cell(similarity, ours, theirs);
      for (const run of runs) if (other.runs.has(run)) both++;
      echo = Math.max(echo, (sum / members.length / other.members.length) * (1 - both / runs.size));
    }
    return Number(echo.toFixed(3));
  });
}
