import { groupBy } from "../domain/collections.js";
import { mean } from "../stats/descriptive.js";
import { indexVectors } from "../text/vector-index.js";
import type { Draft } from "./drafts.js";
import { cell, type Matrix, matrixOf } from "./linkage.js";

/** Further runs add time, and little else. */
const MOST_COUNTERPARTS = 24;
/** How much a draft takes from its counterparts, per squared similarity. */
const BORROWING = 10;

export interface Similarities {
  /** The cosine of the drafts' own words. */
  direct: Matrix;
  /** The cosine once each draft has borrowed words from its counterparts. */
  pooled: Matrix;
  /** The mean pooled similarity of a draft to its nearest in another run: how alike two runs word one thing. 0 for one run. */
  agreement: number;
}

/** For each draft, its nearest draft in each run that did not write it. */
function counterparts(drafts: Draft[], matrix: Matrix): number[][] {
  const entries = drafts.flatMap(({ runs }, draft) => runs.map((run) => ({ run, draft })));
  const byRun = Array.from(groupBy(entries, ({ run }) => run).values(), (some) => some.map(({ draft }) => draft));
  return matrix.map((row, own) => {
    const found: number[] = [];
    for (const written of byRun) {
      if (written.includes(own)) continue;
      let nearest = written[0] ?? 0;
      for (const draft of written) if ((row[draft] ?? 0) > (row[nearest] ?? 0)) nearest = draft;
      found.push(nearest);
    }
    return found;
  });
}

type Mixture = { draft: number; weight: number }[];

/** Each mixture's weighted sum of the matrix's rows. */
function mix(mixtures: Mixture[], matrix: Matrix): Matrix {
  return mixtures.map((mixture) => {
    const mixed = new Float64Array(matrix.length);
    for (const { draft, weight } of mixture) {
      const row = matrix[draft] ?? mixed;
      for (let at = 0; at < row.length; at++) mixed[at] = (mixed[at] ?? 0) + weight * (row[at] ?? 0);
    }
    return mixed;
  });
}

/**
 * Two runs may word one requirement with few words in common, and yet each be close to what a third run wrote. So each
 * draft's vector takes in those of its counterparts, which cancels a run's own style and lends it the others' synonyms.
 */
export function similaritiesOf(drafts: Draft[]): Similarities {
  const compare = indexVectors(drafts.map(({ vector }) => vector));
  const direct = drafts.map(({ vector }) => compare(vector));
  const mixtures = counterparts(drafts, direct).map((nearest, at): Mixture => {
    const row = direct[at] ?? [];
    const lenders = nearest.sort((a, b) => (row[b] ?? 0) - (row[a] ?? 0) || a - b).slice(0, MOST_COUNTERPARTS);
    const loans = lenders.map((draft) => ({
      draft,
      weight: (BORROWING * cell(direct, at, draft) ** 2) / lenders.length,
    }));
    return [{ draft: at, weight: 1 }, ...loans];
  });
  const size = drafts.length;
  const half = mix(mixtures, direct);
  const products = mix(
    mixtures,
    matrixOf(size, (a, b) => cell(half, b, a)),
  );
  const lengths = products.map((row, at) => Math.sqrt(row[at] ?? 0) || 1);
  // Reading one triangle keeps the matrix symmetric to the last bit.
  const pooled = matrixOf(
    size,
    (a, b) => cell(products, Math.min(a, b), Math.max(a, b)) / ((lengths[a] ?? 1) * (lengths[b] ?? 1)),
  );
  const matches: number[] = [];
  for (const [at, nearest] of counterparts(drafts, pooled).entries())
    if (drafts[at]?.runs.length) for (const other of nearest) matches.push(cell(pooled, at, other));
  return { direct, pooled, agreement: mean(matches) };
}
