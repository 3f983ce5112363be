import type { Group } from "../domain/candidate.js";
import { contentWords } from "../text/words.js";
import { clash } from "./conflict.js";
import type { Draft } from "./drafts.js";
import { cell, type Matrix } from "./linkage.js";

/** A block of drafts with their similarities. A cluster is a list of places in it. */
export interface Block {
  drafts: Draft[];
  similarity: Matrix;
}

/** Past this many content words a statement is likely a bundle, or padded, and makes a worse lead. */
const CONCISE = 15;

function meanSimilarity(similarity: Matrix, draft: number, others: number[]): number {
  let sum = 0;
  for (const other of others) if (other !== draft) sum += cell(similarity, draft, other);
  return sum / (others.length - 1 || 1);
}

/** Ties keep their order. */
export const bestFirst = <Item>(items: Item[], meritOf: (item: Item) => number): Item[] =>
  items
    .map((item) => ({ item, merit: meritOf(item) }))
    .sort((a, b) => b.merit - a.merit)
    .map(({ item }) => item);

/** Splits a cluster until no part holds a conflict, or a draft that is not `least` similar to some other in it. */
export function soundParts({ drafts, similarity }: Block, cluster: number[], least: number): number[][] {
  function opposed(a: number, b: number): boolean {
    const [one, other] = [drafts[a], drafts[b]];
    return Boolean(one && other && clash(one.claim(), other.claim(), { wary: true }));
  }
  const parts: number[][] = [];
  for (const draft of bestFirst(cluster, (member) => meanSimilarity(similarity, member, cluster))) {
    const home = parts.find(
      (part) =>
        part.some((member) => cell(similarity, draft, member) >= least) &&
        !part.some((member) => opposed(draft, member)),
    );
    if (home) home.push(draft);
    else parts.push([draft]);
  }
  return parts;
}

/** The lead is concise, and typical of its own cluster rather than of the whole block. */
export function groupOf({ drafts, similarity }: Block, cluster: number[], lengthPenalty: number): Group {
  const everything = drafts.map((_, draft) => draft);
  const ranked = bestFirst(cluster, (draft) => {
    const length = Math.max(CONCISE, contentWords(drafts[draft]?.text ?? "").length);
    const contrast = meanSimilarity(similarity, draft, cluster) - meanSimilarity(similarity, draft, everything);
    return contrast - lengthPenalty * Math.log(length);
  });
  const members = ranked.flatMap((draft) => drafts[draft]?.statements ?? []);
  const { id = "", text = "" } = members[0] ?? {};
  return { text, lead: id, statements: members.map((member) => member.id), merger: "text" };
}
