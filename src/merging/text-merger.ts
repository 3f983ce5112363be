import { mean } from "../stats/descriptive.js";
import { isNearCopy, mayDiffer, type WordBag } from "../text/near-copy.js";
import { blocksOf } from "./blocks.js";
import { type Draft, draftsOf } from "./drafts.js";
import { averageLinkage, cell, type Matrix } from "./linkage.js";
import { similaritiesOf } from "./similarity.js";
import type { Group, MergeTask } from "./task.js";

/** Drafts merge when they are nearly as alike as two runs usually word one thing. At 1, half of all true pairs would not. */
const OF_USUAL_AGREEMENT = 0.9;
/** The cosine that a draft must have with some other in its group. Runs that agree on nothing must not all merge. */
const LEAST_SIMILARITY = 0.3;

/** Drafts with their similarities. A cluster is a list of places in it. */
interface Comparison {
  drafts: Draft[];
  similarity: Matrix;
}

const holds = ({ drafts }: Comparison, test: (a: WordBag, b: WordBag) => boolean, a: number, b: number): boolean =>
  test((drafts[a] as Draft).words, (drafts[b] as Draft).words);

/** First the draft that is most typical of its cluster, rather than of all the drafts. Ties keep their order. */
function mostTypicalFirst({ drafts, similarity }: Comparison, cluster: number[]): number[] {
  if (cluster.length < 2) return cluster;
  const likeness = (draft: number, others: Iterable<number>): number =>
    mean([...others].filter((other) => other !== draft).map((other) => cell(similarity, draft, other)));
  return cluster
    .map((draft) => ({ draft, contrast: likeness(draft, cluster) - likeness(draft, drafts.keys()) }))
    .sort((a, b) => b.contrast - a.contrast)
    .map(({ draft }) => draft);
}

/** Splits a cluster until no part holds two drafts that may differ in meaning, or one with too few words of the rest. */
function split(comparison: Comparison, cluster: number[]): number[][] {
  const parts: number[][] = [];
  for (const draft of mostTypicalFirst(comparison, cluster)) {
    const home = parts.find(
      (part) =>
        part.some((member) => cell(comparison.similarity, draft, member) >= LEAST_SIMILARITY) &&
        !part.some((member) => holds(comparison, mayDiffer, draft, member)),
    );
    if (home) home.push(draft);
    else parts.push([draft]);
  }
  return parts.map((part) => mostTypicalFirst(comparison, part));
}

function groupOf(statements: Draft["statements"]): Group {
  const [lead] = statements as [Group["lead"]];
  return { text: lead.text, lead, statements, merger: "text" };
}

function mergeBlock(drafts: Draft[]): Group[] {
  const { direct, pooled, agreement } = similaritiesOf(drafts);
  const comparison = { drafts, similarity: direct };
  // Settled texts take part in the clustering, as evidence of how alike runs word one thing, and are then left out.
  const clusters = averageLinkage(pooled, OF_USUAL_AGREEMENT * agreement || Infinity)
    .map((cluster) => cluster.filter((at) => drafts[at]?.statements.length && !drafts[at].holder))
    .flatMap((cluster) => split(comparison, cluster));

  const led = new Map<number, Group>(
    clusters.map((cluster) => [cluster[0] ?? 0, groupOf(cluster.flatMap((at) => drafts[at]?.statements ?? []))]),
  );
  const wordings = [...drafts.keys()].filter((at) => led.has(at) || drafts[at]?.isWording);
  for (const [lead, group] of led) {
    const [nearest] = wordings
      .filter((other) => other !== lead && cell(direct, lead, other) >= LEAST_SIMILARITY)
      .filter((other) => holds(comparison, isNearCopy, lead, other))
      .sort((a, b) => cell(direct, lead, b) - cell(direct, lead, a));
    if (nearest !== undefined) group.neighbour = led.get(nearest) ?? drafts[nearest]?.holder;
  }

  const repeats = drafts.filter(({ statements, holder }) => holder && statements.length > 0);
  return [...repeats.map(({ statements, holder }) => ({ ...groupOf(statements), joins: holder })), ...led.values()];
}

/**
 * Puts each statement in exactly one group, with no model. Similar words only gather votes: a group's other wordings
 * must still be read, and nothing joins a settled candidate but a text that it already holds.
 */
export function mergeByText(task: Pick<MergeTask, "statements" | "settled">): Group[] {
  return blocksOf(draftsOf(task))
    .filter((drafts) => drafts.some(({ statements }) => statements.length > 0))
    .flatMap(mergeBlock);
}
