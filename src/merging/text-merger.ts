import type { Group } from "../domain/candidate.js";
import { groupBy } from "../domain/collections.js";
import { blocksOf } from "./blocks.js";
import { type Draft, draftsOf } from "./drafts.js";
import { echoesIn } from "./echoes.js";
import { groupOf, soundParts } from "./grouping.js";
import { joinsIn } from "./joins.js";
import { averageLinkage } from "./linkage.js";
import { type Similarities, similaritiesOf } from "./similarity.js";
import type { MergeTask } from "./task.js";

/** Drafts merge when they are this share as alike as a draft and its counterpart in another run usually are. */
export const GRAIN = 0.92;
/** Runs that agree on nothing must not make everything look alike. */
const LEAST_THRESHOLD = 0.4;
/** A run seldom says the same thing twice. */
const SAME_RUN_PENALTY = 0.1;

/** The words that a draft must itself share with its group. A few drafts tell little about the grain, and need more. */
const leastOverlap = (drafts: number): number => 0.2 + 0.6 / drafts;

function clustersOf(drafts: Draft[], { pooled, agreement }: Similarities, grain: number): number[][] {
  const links = pooled.map((row, at) => {
    const runs = new Set(drafts[at]?.runs);
    return row.map((link, other) =>
      drafts[other]?.runs.some((run) => runs.has(run)) ? link - SAME_RUN_PENALTY : link,
    );
  });
  return averageLinkage(links, agreement > 0 ? Math.max(LEAST_THRESHOLD, grain * agreement) : Infinity);
}

function mergeBlock(drafts: Draft[], grain: number): Group[] {
  const similarities = similaritiesOf(drafts);
  const block = { drafts, similarity: similarities.direct };
  const joins = joinsIn(block);
  const joining = [...groupBy(joins.keys(), (draft) => joins.get(draft)?.id ?? "")];
  // Settled texts take part in the clustering, as evidence of the grain and of synonyms, and are then left out.
  const fresh = clustersOf(drafts, similarities, grain)
    .map((cluster) => cluster.filter((draft) => drafts[draft]?.statements.length && !joins.has(draft)))
    .flatMap((cluster) => soundParts(block, cluster, leastOverlap(drafts.length)));
  const echoes = echoesIn(block, fresh);
  return [
    ...joining.map(([id, cluster]) => ({ ...groupOf(block, cluster), joins: id })),
    ...fresh.map((cluster, at) => ({ ...groupOf(block, cluster), echo: echoes[at] ?? 0 })),
  ];
}

/** Puts each of one control's statements in exactly one group. Only the benchmark varies the grain. */
export function mergeByText(task: MergeTask, { grain = GRAIN } = {}): Group[] {
  return blocksOf(draftsOf(task))
    .filter((drafts) => drafts.some(({ statements }) => statements.length > 0))
    .flatMap((drafts) => mergeBlock(drafts, grain));
}
