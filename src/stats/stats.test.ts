import fc from "fast-check";
import { expect, test } from "vitest";
import { bitsWhere, countInBoth } from "./bits.js";
import { mean, quantile, variance } from "./descriptive.js";
import { twoSidedP, Z_95 } from "./normal.js";
import { seededRandom } from "./random.js";
import { denseRanks } from "./ranks.js";

test("a seed fixes the draws, which are uniform from the very first", () => {
  const draws = (seed) => Float64Array.from({ length: 20_000 }, seededRandom(seed));
  expect(draws(1)).toEqual(draws(1));
  expect(draws(1)[0]).not.toBe(draws(2)[0]);
  expect(variance(draws(1))).toBeCloseTo(1 / 12, 2);
  expect(mean(Array.from({ length: 2000 }, (_, seed) => seededRandom(seed)()))).toBeCloseTo(0.5, 1);
});

test("quantiles interpolate, and the variance is the sample's", () => {
  expect(quantile([1, 2, 4], 0.75)).toBe(3);
  expect(quantile([7], 0.05)).toBe(7);
  expect(variance(Float64Array.of(1, 2, 6))).toBe((4 + 1 + 9) / 2);
});

test("normal tails match the tables", () => {
  expect(twoSidedP(0)).toBe(1);
  expect(twoSidedP(-Z_95)).toBeCloseTo(0.05, 14);
  expect(twoSidedP(3)).toBeCloseTo(0.00269979606326, 13);
  expect(twoSidedP(Number.POSITIVE_INFINITY)).toBe(0);
});

test("a dense rank counts the distinct numbers above", () => {
  const number = fc.oneof(fc.constantFrom(0, -0, 0.5, 1), fc.double({ noNaN: true }));
  fc.assert(
    fc.property(fc.array(number, { maxLength: 60 }), (numbers) => {
      const above = numbers.map((own) => new Set(numbers.filter((other) => other > own)).size);
      expect([...denseRanks(new Float64Array(numbers)).ranks]).toEqual(above);
    }),
  );
});

test("bit sets count their intersection across words", () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.boolean(), fc.boolean()), { maxLength: 100, size: "max" }), (rows) => {
      const [a, b] = [0, 1].map((side) => bitsWhere(rows.length, (row) => rows[row][side]));
      expect(countInBoth(a, b)).toBe(rows.filter(([a, b]) => a && b).length);
    }),
  );
});
