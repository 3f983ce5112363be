import fc from "fast-check";
import { expect, test } from "vitest";
import { mean, sum } from "../stats/descriptive.js";
import { rankingAreas } from "./areas.js";
import { blocksOfCandidates, classesOf } from "./blocks.js";
import { cornersOf, depthsAlong, operatingPoint, summarise } from "./depths.js";

const permutations = (items) =>
  items.length < 2
    ? [items]
    : items.flatMap((item, at) => permutations(items.toSpliced(at, 1)).map((rest) => [item, ...rest]));

/** The labels in each order that the scores allow. */
const ordersOf = (items) =>
  permutations(items)
    .filter((order) => order.every(({ score }, at) => at === 0 || score <= order[at - 1].score))
    .map((order) => order.map(({ label }) => label));

/** The textbook definitions, for one order with no ties. */
function figuresOf(labels, { beta, youdenWeight: w }) {
  const [valid, hallucinated] = [sum(labels), labels.length - sum(labels)];
  const points = labels.map((_, at) => {
    const found = sum(labels.slice(0, at + 1));
    const [precision, recall, fallout] = [found / (at + 1), found / valid, (at + 1 - found) / hallucinated];
    const f2 = found === 0 ? 0 : ((1 + beta ** 2) * precision * recall) / (beta ** 2 * precision + recall);
    return {
      precision,
      recall,
      fallout,
      specificity: 1 - fallout,
      f2,
      jw: 2 * (w * recall + (1 - w) * (1 - fallout)) - 1,
    };
  });
  const ap = mean(points.filter((_, at) => labels[at]).map(({ precision }) => precision));
  return { points, ap, auc: mean(points.filter((_, at) => !labels[at]).map(({ recall }) => recall)) };
}

const anyRanking = fc
  .array(fc.record({ score: fc.integer({ min: 0, max: 2 }), label: fc.integer({ min: 0, max: 1 }) }), { maxLength: 6 })
  .filter((items) => new Set(items.map(({ label }) => label)).size === 2);
const anyCosts = fc.record({ beta: fc.constantFrom(0.5, 1, 2), youdenWeight: fc.constantFrom(0.1, 0.5, 0.722) });

test("every tie-aware figure is the mean over all orders of the ties", () => {
  fc.assert(
    fc.property(anyRanking, anyCosts, (items, costs) => {
      const blocks = blocksOfCandidates(
        Float64Array.from(items, ({ score }) => score),
        Int8Array.from(items, ({ label }) => label),
      );
      const orders = ordersOf(items).map((labels) => figuresOf(labels, costs));
      const summary = summarise(blocks, costs);
      for (const area of ["ap", "auc"]) expect(summary[area]).toBeCloseTo(mean(orders.map((order) => order[area])), 12);

      const curveOf = (metric) => items.map((_, at) => mean(orders.map(({ points }) => points[at][metric])));
      for (const depth of depthsAlong(
        cornersOf(blocks),
        items.map((_, at) => at + 1),
      )) {
        for (const [metric, value] of Object.entries(operatingPoint(depth, classesOf(blocks), costs))) {
          expect(value).toBeCloseTo(curveOf(metric)[depth.k - 1], 12);
        }
      }
      for (const [maximum, metric] of Object.entries({ maxF2: "f2", maxJw: "jw" })) {
        const best = Math.max(...curveOf(metric));
        expect(summary[maximum]).toBeCloseTo(best, 12);
        expect(summary[`${maximum}At`]).toBe(curveOf(metric).findIndex((value) => value > best - 1e-12) + 1);
      }
    }),
  );
});

test("one class has defined areas, and unlabelled candidates do not count", () => {
  const scores = Float64Array.of(3, 2, 1);
  expect(rankingAreas(scores, Int8Array.of(0, 0, 0))).toEqual({ ap: 0, auc: 0 });
  expect(rankingAreas(scores, Int8Array.of(1, 1, 1))).toEqual({ ap: 1, auc: 1 });
  expect(rankingAreas(scores, Int8Array.of(-1, 1, 0))).toEqual({ ap: 1, auc: 1 });
  expect(() => rankingAreas(scores, Int8Array.of(1))).toThrow(/one score for each/);
});
