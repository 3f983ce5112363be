import type { Vector } from "./vectors.js";

interface Posting {
  holders: number[];
  weights: number[];
}

const NO_POSTING: Posting = { holders: [], weights: [] };

/** An inverted index: for each stem, the vectors that have it. */
function postingsOf(vectors: readonly Vector[]): (stem: string) => Posting {
  const postings = new Map<string, Posting>();
  vectors.forEach((vector, holder) => {
    vector.forEach((weight, stem) => {
      const posting = postings.get(stem);
      if (!posting) postings.set(stem, { holders: [holder], weights: [weight] });
      posting?.holders.push(holder);
      posting?.weights.push(weight);
    });
  });
  return (stem) => postings.get(stem) ?? NO_POSTING;
}

function addProducts(products: Float64Array, weight: number, { holders, weights }: Posting): void {
  for (let at = 0; at < holders.length; at++) {
    const holder = holders[at] ?? 0;
    products[holder] = (products[holder] ?? 0) + weight * (weights[at] ?? 0);
  }
}

/** The result gives a query's dot product with each of the vectors. */
export function indexVectors(vectors: readonly Vector[]): (query: Vector) => Float64Array {
  const postingOf = postingsOf(vectors);
  return (query) => {
    const products = new Float64Array(vectors.length);
    for (const [stem, weight] of query) addProducts(products, weight, postingOf(stem));
    return products;
  };
}

/**
 * The result finds the unit vectors whose dot product with a query is at least `least`. It does not visit all holders of
 * the query's commonest stems, since those stems together can add no more than the length of their part of the query.
 */
export function indexNeighbours(
  vectors: readonly Vector[],
  least: number,
): (query: Vector) => { index: number; similarity: number }[] {
  const postingOf = postingsOf(vectors);
  const products = new Float64Array(vectors.length);
  return (query) => {
    const terms = Array.from(query, ([stem, weight]) => ({ stem, weight, posting: postingOf(stem) }));
    terms.sort((a, b) => b.posting.holders.length - a.posting.holders.length);
    let squares = 0;
    const firstRare = terms.findIndex(({ weight }) => {
      squares += weight ** 2;
      return squares > (least / 2) ** 2;
    });
    const [common, rare] = [terms.slice(0, firstRare), terms.slice(firstRare)];
    for (const { weight, posting } of rare) addProducts(products, weight, posting);

    const found = [];
    for (const { posting } of rare) {
      for (const index of posting.holders) {
        let similarity = products[index] ?? 0;
        products[index] = 0;
        if (similarity < least / 2) continue;
        for (const { stem, weight } of common) similarity += weight * (vectors[index]?.get(stem) ?? 0);
        if (similarity >= least) found.push({ index, similarity });
      }
    }
    return found;
  };
}
