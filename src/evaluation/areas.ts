import { ReqfuseError } from "../domain/errors.js";
import { type Blocks, blocksOfCandidates, type Classes, classesOf } from "./blocks.js";

/** Average precision and the area under the ROC curve, each as its mean over all orders of the tied candidates. */
export interface Areas {
  ap: number;
  auc: number;
}

const harmonics = [0];

function harmonic(n: number): number {
  for (let next = harmonics.length; next <= n; next++) harmonics.push((harmonics[next - 1] ?? 0) + 1 / next);
  return harmonics[n] ?? 0;
}

/**
 * What a block adds to the sum of precisions, after `read` candidates of which `found` were valid (McSherry and Najork,
 * 2008). The sum over its positions is taken in closed form, so the cost does not depend on its size.
 */
export function precisionSum(read: number, found: number, size: number, valid: number): number {
  if (valid === 0) return 0;
  if (size === 1) return (found + 1) / (read + 1);
  const slope = (valid - 1) / (size - 1);
  const reciprocals = harmonic(read + size) - harmonic(read);
  return (valid / size) * (slope * size + (found + 1 - slope * (read + 1)) * reciprocals);
}

/** 0 with no valid candidate. */
export function averagePrecision({ valid, hallucinated }: Blocks): number {
  let total = 0;
  let read = 0;
  let found = 0;
  for (let block = 0; block < valid.length; block++) {
    const hits = valid[block] ?? 0;
    const size = hits + (hallucinated[block] ?? 0);
    total += precisionSum(read, found, size, hits);
    read += size;
    found += hits;
  }
  return found === 0 ? 0 : total / found;
}

/** AUC from the number of pairs in the right order. 0 with no valid candidate, and else 1 with no hallucinated one. */
export function shareOfPairs(pairs: number, { valid, hallucinated }: Classes): number {
  if (valid === 0) return 0;
  return hallucinated === 0 ? 1 : pairs / (valid * hallucinated);
}

/** A tied pair gets half credit. */
export function areaUnderRoc(blocks: Blocks, classes: Classes = classesOf(blocks)): number {
  let pairs = 0;
  let found = 0;
  for (let block = 0; block < blocks.valid.length; block++) {
    const hits = blocks.valid[block] ?? 0;
    pairs += (blocks.hallucinated[block] ?? 0) * (found + hits / 2);
    found += hits;
  }
  return shareOfPairs(pairs, classes);
}

export const areasOf = (blocks: Blocks): Areas => ({ ap: averagePrecision(blocks), auc: areaUnderRoc(blocks) });

/** AP and AUC of any scores, against a vote table's labels. Unlabelled candidates are left out. */
export function rankingAreas(scores: Float64Array, labels: Int8Array): Areas {
  if (scores.length !== labels.length || scores.includes(Number.NaN)) {
    throw new ReqfuseError(`There are ${labels.length} labels. Give one score for each. NaN is not allowed.`);
  }
  return areasOf(blocksOfCandidates(scores, labels));
}
