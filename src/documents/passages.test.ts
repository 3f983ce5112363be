import fc from "fast-check";
import { expect, it } from "vitest";
import { passageTexts } from "./passages.js";

const sentences = fc.lorem({ mode: "sentences", maxCount: 4 });
const block = fc.record({ kind: fc.constantFrom("paragraph", "item"), text: sentences });
const long = fc
  .tuple(fc.constantFrom("word ", "A short one. ", "語", "😀"), fc.integer({ min: 1, max: 2000 }))
  .map(([unit, count]) => ({ kind: "paragraph", text: unit.repeat(count).trim() }));
const squeeze = (texts) => texts.join("").replace(/\s/g, "");

it("loses nothing, keeps the order, and bounds every passage", () =>
  fc.assert(
    fc.property(fc.array(fc.oneof(block, long), { maxLength: 30 }), (blocks) => {
      const texts = passageTexts(blocks);
      expect(squeeze(texts)).toBe(squeeze(blocks.map(({ text }) => text)));
      expect(texts.filter((text) => Buffer.byteLength(text) > 1800 || !text.isWellFormed())).toEqual([]);
    }),
  ));

it("changes only the passages next to an insertion", () =>
  fc.assert(
    fc.property(fc.array(block, { minLength: 150, maxLength: 200 }), block, fc.nat(149), (blocks, added, at) => {
      const after = new Set(passageTexts(blocks.toSpliced(at, 0, added)));
      expect(passageTexts(blocks).filter((text) => !after.has(text)).length).toBeLessThanOrEqual(4);
    }),
    { numRuns: 40 },
  ));

it("keeps a list with the line that introduces it", () => {
  const paragraph = (text) => ({ kind: "paragraph", text });
  const blocks = [
    paragraph(`${"Some words. ".repeat(30)}The roles are:`),
    { kind: "item", text: `- ${"Clerk ".repeat(60)}` },
  ];
  expect(passageTexts(blocks)).toHaveLength(1);
});
