import type { Group } from "../domain/candidate.js";
import { groupBy } from "../domain/collections.js";
import { blocksOf } from "./blocks.js";
import { type Draft, draftsOf } from "./drafts.js";
import { echoesIn } from "./echoes.js";
import { groupOf, soundParts } from "./grouping.js";
import { joinsIn } from "./joins.js";
import { averageLinkage, cell, matrixOf } from "./linkage.js";
import { type Similarities, similaritiesOf } from "./similarity.js";
import type { MergeTask } from "./task.js";

/** The constants that matter most. The benchmark refits them on half of the controls, to score the other half. */
export const TUNING = {
  /** Drafts merge when they are this share as alike as a draft and its counterpart in another run usually are. */
  grain: 0.92,
  /** How much a draft borrows from its counterparts, per squared similarity. */
  borrowing: 10,
  /** What a would-be lead loses per log of its length. */
  lengthPenalty: 0.4,
};

/** Runs that agree on nothing must not make everything look alike. */
const LEAST_THRESHOLD = 0.4;
/** A run seldom says the same thing twice. */
const SAME_RUN_PENALTY = 0.1;

/** The words that a draft must itself share with its group. A few drafts tell little about the grain, and need more. */
const leastOverlap = (drafts: number): number => 0.2 + 0.6 / drafts;

function clustersOf(drafts: Draft[], { pooled, agreement }: Similarities, grain: number): number[][] {
  const runs = drafts.map((draft) => new Set(draft.runs));
  const shareRun = (a: number, b: number): boolean => drafts[b]?.runs.some((run) => runs[a]?.has(run)) ?? false;
  const links = matrixOf(drafts.length, (a, b) => cell(pooled, a, b) - (shareRun(a, b) ? SAME_RUN_PENALTY : 0));
  return averageLinkage(links, agreement > 0 ? Math.max(LEAST_THRESHOLD, grain * agreement) : Infinity);
}

function mergeBlock(drafts: Draft[], { grain, borrowing, lengthPenalty }: typeof TUNING): Group[] {
  const similarities = similaritiesOf(drafts, borrowing);
  const block = { drafts, similarity: similarities.direct };
  const joins = joinsIn(block);
  const joining = [...groupBy(joins.keys(), (draft) => joins.get(draft)?.id ?? "")];
  // Settled texts take part in the clustering, as evidence of the grain and of synonyms, and are then left out.
  const fresh = clustersOf(drafts, similarities, grain)
    .map((cluster) => cluster.filter((draft) => drafts[draft]?.statements.length && !joins.has(draft)))
    .flatMap((cluster) => soundParts(block, cluster, leastOverlap(drafts.length)));
  const echoes = echoesIn(block, fresh);
  return [
    ...joining.map(([id, cluster]) => ({ ...groupOf(block, cluster, lengthPenalty), joins: id })),
    ...fresh.map((cluster, at) => ({ ...groupOf(block, cluster, lengthPenalty), echo: echoes[at] ?? 0 })),
  ];
}

/** Puts each of one control's statements in exactly one group. */
export function mergeByText(task: MergeTask, tuning = TUNING): Group[] {
  return blocksOf(draftsOf(task))
    .filter((drafts) => drafts.some(({ statements }) => statements.length > 0))
    .flatMap((drafts) => mergeBlock(drafts, tuning));
}
