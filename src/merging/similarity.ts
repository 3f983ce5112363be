import { indexVectors } from "../text/vectors.js";
import type { Draft } from "./drafts.js";
import { cell, type Matrix } from "./linkage.js";

/** How much a draft borrows from a counterpart, per squared similarity, shared among the other runs. */
const BORROWING = 10;
/** Further runs add time, and little else. */
const MOST_COUNTERPARTS = 24;

export interface Similarities {
  /** The cosine of the drafts' own words. */
  direct: Matrix;
  /** The cosine once each draft has borrowed words from its counterparts. */
  pooled: Matrix;
  /** The mean pooled similarity of a draft to its nearest in another run: how alike two runs word one thing. 0 for one run. */
  agreement: number;
}

/** A draft's nearest draft in each run that did not write it, the nearest first. */
function counterparts(drafts: Draft[], own: Draft, similarity: Float64Array): number[] {
  const nearest = new Map<string, number>();
  drafts.forEach(({ runs }, at) => {
    for (const run of runs) {
      if ((similarity[at] ?? 0) > (similarity[nearest.get(run) ?? -1] ?? -1)) nearest.set(run, at);
    }
  });
  for (const run of own.runs) nearest.delete(run);
  return [...nearest.values()].sort((a, b) => (similarity[b] ?? 0) - (similarity[a] ?? 0) || a - b);
}

type Mixture = { draft: number; weight: number }[];

/** The product of the mixtures and a square matrix, transposed. */
function mix(mixtures: Mixture[], matrix: Matrix): Matrix {
  return matrix.map((row) => {
    const mixed = new Float64Array(row.length);
    mixtures.forEach((mixture, at) => {
      let sum = 0;
      for (const { draft, weight } of mixture) sum += weight * (row[draft] ?? 0);
      mixed[at] = sum;
    });
    return mixed;
  });
}

const transpose = (matrix: Matrix): Matrix => matrix.map((row, at) => row.map((_, other) => cell(matrix, other, at)));

/**
 * Two runs may word one requirement with few words in common, and yet each be close to what a third run wrote. So each
 * draft's vector takes in those of its counterparts, which cancels a run's own style and lends it the others' synonyms.
 */
export function similaritiesOf(drafts: Draft[]): Similarities {
  const compare = indexVectors(drafts.map(({ vector }) => vector));
  const direct = drafts.map(({ vector }) => compare(vector));
  const nearestIn = (matrix: Matrix): number[][] =>
    drafts.map((draft, at) => counterparts(drafts, draft, matrix[at] ?? new Float64Array()));
  const mixtures = nearestIn(direct).map((nearest, at): Mixture => {
    const lenders = nearest.slice(0, MOST_COUNTERPARTS);
    const loans = lenders.map((draft) => ({
      draft,
      weight: (BORROWING * cell(direct, at, draft) ** 2) / lenders.length,
    }));
    return [{ draft: at, weight: 1 }, ...loans];
  });
  const products = mix(mixtures, transpose(mix(mixtures, direct)));
  const lengths = products.map((row, at) => Math.sqrt(row[at] ?? 0) || 1);
  // Reading one triangle keeps the matrix symmetric to the last bit.
  const pooled = products.map((row, a) =>
    row.map((_, b) => cell(products, Math.min(a, b), Math.max(a, b)) / ((lengths[a] ?? 1) * (lengths[b] ?? 1))),
  );
  const matches = nearestIn(pooled).flatMap((nearest, at) =>
    drafts[at]?.runs.length ? nearest.map((other) => cell(pooled, at, other)) : [],
  );
  return { direct, pooled, agreement: matches.reduce((sum, match) => sum + match, 0) / (matches.length || 1) };
}
