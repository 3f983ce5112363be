import type { Block } from "./grouping.js";
import { cell } from "./linkage.js";

/** A run that drafted both clusters took them for two requirements, which takes this much off their likeness. */
const DRAFTED_BOTH = 0.75;

/**
 * For each cluster, from 0 to 1: its greatest mean similarity to a cluster that more runs drafted. A near miss by runs
 * that are absent from the larger cluster is likely the same requirement in other words, and is best read later.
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
      echo = Math.max(echo, (sum / members.length / other.members.length) * (1 - (DRAFTED_BOTH * both) / runs.size));
    }
    return Number(echo.toFixed(3));
  });
}
