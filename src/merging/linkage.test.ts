import fc from "fast-check";
import { expect, it } from "vitest";
import { averageLinkage, matrixOf } from "./linkage.js";

/** The textbook way: unite the best pair until none is good enough. */
function byBruteForce(size, similarity, threshold) {
  const mean = (a, b) => a.flatMap((i) => b.map((j) => similarity(i, j))).reduce((x, y) => x + y) / a.length / b.length;
  let clusters = Array.from({ length: size }, (_, item) => [item]);
  for (;;) {
    const pairs = clusters.flatMap((a, at) => clusters.slice(0, at).map((b) => [a, b]));
    const [best] = pairs.sort((p, q) => mean(...q) - mean(...p));
    if (!best || mean(...best) < threshold) return clusters;
    clusters = [...clusters.filter((cluster) => !best.includes(cluster)), best.flat()];
  }
}

const sorted = (clusters) => clusters.map((cluster) => cluster.toSorted().join()).sort();

it("gives the clusters that brute force does", () => {
  fc.assert(
    fc.property(fc.nat(12), fc.nat(1000), fc.nat(9), (size, seed, tenths) => {
      const similarity = (a, b) => Math.abs(Math.sin(seed + 1 + 31 * Math.min(a, b) + Math.max(a, b) ** 2 * 1.7));
      const threshold = tenths / 10;
      expect(sorted(averageLinkage(matrixOf(size, similarity), threshold))).toEqual(
        sorted(byBruteForce(size, similarity, threshold)),
      );
    }),
  );
});

it("ends when every similarity is the same", () => {
  expect(
    sorted(
      averageLinkage(
        matrixOf(5, () => 0.5),
        0.4,
      ),
    ),
  ).toEqual(["0,1,2,3,4"]);
});
