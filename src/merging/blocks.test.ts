import { expect, test } from "vitest";
import { weighTexts } from "../text/vectors.js";
import { blocksOf } from "./blocks.js";

test("a block mixes the phrasings of one requirement, however many texts begin alike", () => {
  const texts = ["All", "The"].flatMap((opening) =>
    Array.from({ length: 500 }, (_, at) => ({
      text: `${opening} portal accounts shall lock after ${at + (opening === "All" ? 0 : 500)}`,
    })),
  );
  const { vectors } = weighTexts(texts);
  const blocks = blocksOf(texts.map(({ text }, at) => ({ text, vector: vectors[at] })));
  const pairs = blocks.map((block) => {
    const first = block.filter(({ text }) => text.startsWith("All")).length;
    return Math.min(first, block.length - first);
  });
  expect(blocks.flat()).toHaveLength(1000);
  expect(pairs.reduce((a, b) => a + b)).toBeGreaterThan(400);
});
