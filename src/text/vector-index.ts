import { addRow, dotProduct, rowsOf, transposed } from "./sparse-rows.js";
import type { Vector } from "./vectors.js";

/** An inverted index: for each stem, the vectors that have it. */
function invertedIndex(vectors: readonly Vector[]) {
  const stems = new Map<string, number>();
  const byVector = rowsOf(vectors, stems);
  const termsOf = (query: Vector): { stem: number; weight: number }[] =>
    Array.from(query, ([name, weight]) => ({ stem: stems.get(name) ?? -1, weight })).filter(({ stem }) => stem >= 0);
  return { byVector, byStem: transposed(byVector), termsOf };
}

/** The result gives a query's dot product with each of the vectors. */
export function indexVectors(vectors: readonly Vector[]): (query: Vector) => Float64Array {
  const { byStem, termsOf } = invertedIndex(vectors);
  return (query) => {
    const products = { sums: new Float64Array(byStem.width), bar: Infinity, reached: [] };
    for (const { stem, weight } of termsOf(query)) addRow(byStem, stem, weight, products);
    return products.sums;
  };
}

/** Two lists of one length, which take a fraction of the memory that a list of pairs would. */
export interface Neighbours {
  indexes: number[];
  similarities: number[];
}

/**
 * The result finds the unit vectors whose dot product with a query is at least `least`. It skips the holders of the
 * query's commonest stems, since those stems together can add no more than the length of their part of the query.
 */
export function indexNeighbours(vectors: readonly Vector[], least: number): (query: Vector) => Neighbours {
  const { byVector, byStem, termsOf } = invertedIndex(vectors);
  const holdersOf = (stem: number): number => (byStem.starts[stem + 1] ?? 0) - (byStem.starts[stem] ?? 0);
  const [sums, common] = [new Float64Array(byStem.width), new Float64Array(byVector.width)];

  return (query) => {
    const terms = termsOf(query).sort((a, b) => holdersOf(b.stem) - holdersOf(a.stem));
    let [skipped, squares] = [0, 0];
    for (const { stem, weight } of terms) {
      if (squares + weight ** 2 > (least / 2) ** 2) break;
      common[stem] = weight;
      squares += weight ** 2;
      skipped++;
    }
    const rare = terms.slice(skipped);
    const products = { sums, bar: least - Math.sqrt(squares), reached: [] };
    for (const { stem, weight } of rare) addRow(byStem, stem, weight, products);
    const found: Neighbours = { indexes: [], similarities: [] };
    for (const index of products.reached) {
      const similarity = (sums[index] ?? 0) + dotProduct(byVector, index, common);
      if (similarity < least) continue;
      found.indexes.push(index);
      found.similarities.push(similarity);
    }
    for (const { stem } of terms) common[stem] = 0;
    sums.fill(0);
    return found;
  };
}
