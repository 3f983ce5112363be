import fc from "fast-check";
import { expect, test } from "vitest";
import { indexNeighbours, indexVectors } from "./vector-index.js";
import { weighTexts } from "./vectors.js";

const word = fc.constantFrom(
  "portal",
  "portal",
  "portal",
  "log",
  "log",
  "key",
  "sign",
  "disk",
  "card",
  "vault",
  "mask",
);
const text = fc.array(word, { maxLength: 12 }).map((words) => ({ text: words.join(" ") }));

test("the neighbours are those that a comparison with every vector finds", () => {
  fc.assert(
    fc.property(fc.array(text, { maxLength: 40, size: "max" }), (texts) => {
      const { vectors } = weighTexts(texts);
      const [neighboursOf, compare] = [indexNeighbours(vectors, 0.61), indexVectors(vectors)];
      for (const query of vectors) {
        const expected = [...compare(query)].flatMap((product, index) =>
          product >= 0.61 ? { index, similarity: expect.closeTo(product, 10) } : [],
        );
        const { indexes, similarities } = neighboursOf(query);
        const found = indexes.map((index, at) => ({ index, similarity: similarities[at] }));
        expect(found.sort((a, b) => a.index - b.index)).toEqual(expected);
      }
    }),
  );
});
