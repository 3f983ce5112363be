import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { syntheticTable } from "../../test/support/review-case.js";
import { anyVoteTable, voteTable } from "../../test/support/votes.js";
import { UNLABELLED } from "../domain/votes.js";
import { rankingAreas } from "../evaluation/areas.js";
import { fuse } from "./fuse.js";
import { displayOrder } from "./order.js";

const adaptive = (table, weights = undefined) => fuse(table, { method: "adaptive", weights });
const uniformScores = (table) => fuse(table, { method: "uniform" }).scores;

/** The table as a reviewer leaves it who has given these labels to the top of Uniform's queue. */
function readFromTop(table, count, labelOf = (row) => table.labels[row]) {
  const labels = table.labels.map(() => UNLABELLED);
  for (const row of displayOrder(uniformScores(table), table.candidates).slice(0, count)) labels[row] = labelOf(row);
  return { ...table, labels };
}

test("with no labels and no evidence it is Uniform, to the last digit", () => {
  fc.assert(
    fc.property(anyVoteTable({ labels: "?" }), (table) => {
      const evidence = new Float64Array(table.labels.length);
      expect({ ...fuse({ ...table, evidence }), method: "uniform" }).toEqual(fuse(table, { method: "uniform" }));
    }),
  );
});

test("whatever the labels, every vote counts for a candidate, and all of them score 1", () => {
  fc.assert(
    fc.property(anyVoteTable(), (table) => {
      const { weights } = adaptive(table);
      expect(Math.min(...Object.values(weights))).toBeGreaterThan(0);
      expect(table.runs.reduce((total, { model }) => total + weights[model], 0)).toBeCloseTo(1, 12);
    }),
  );
});

test("the top of the queue is enough to tell a good model from a poor one", () => {
  const { weights } = adaptive(readFromTop(syntheticTable({ skills: [3, 3, 0] }), 40));
  expect(Math.min(weights.m0, weights.m1)).toBeGreaterThan(1.5 * weights.m2);
});

test("with many labels its weights are in Naive Bayes's proportions", () => {
  const table = syntheticTable({ candidates: 3000 });
  const [ours, theirs] = [adaptive(table).weights, fuse(table, { method: "naive-bayes" }).weights];
  expect(ours.m1 / ours.m0).toBeCloseTo(theirs.m1 / theirs.m0, 2);
  expect(ours.m2 / ours.m0).toBeCloseTo(theirs.m2 / theirs.m0, 2);
});

test("five decisions made by tossing a coin leave the order about as good as Uniform's", () => {
  const tosses = fc.array(fc.nat(1), { minLength: 5, maxLength: 5 });
  fc.assert(
    fc.property(fc.nat(), tosses, (seed, coins) => {
      const table = syntheticTable({ skills: [2, 2, 2], seed });
      const toss = coins.values();
      const { scores } = adaptive(readFromTop(table, 5, () => toss.next().value));
      const areaOf = (ranked) => rankingAreas(ranked, table.labels).auc;
      expect(areaOf(scores)).toBeGreaterThan(areaOf(uniformScores(table)) - 0.03);
    }),
  );
});

describe("evidence", () => {
  test("multiplies the share of votes", () => {
    const table = { ...voteTable("aaaa", ["1111", "1100"]), evidence: Float64Array.of(Math.log(0.2), Math.log(1.5)) };
    expect([...adaptive(table).scores]).toEqual([0.2, 0.75]);
  });

  test("keeps its say while the labels bear it out, and loses it when they do not", () => {
    const table = syntheticTable();
    const trustIn = (sign) =>
      adaptive({ ...table, evidence: Float64Array.from(table.labels, (label) => sign * (label - 0.5)) }).evidence;
    expect(trustIn(1)).toBeGreaterThan(1);
    expect(trustIn(-1)).toBe(0);
  });

  test("of any size gives finite scores", () => {
    const amounts = fc.array(fc.double({ min: -1e9, max: 1e9, noNaN: true }), { minLength: 14, maxLength: 14 });
    fc.assert(
      fc.property(anyVoteTable(), amounts, (table, evidence) => {
        const { scores } = adaptive({ ...table, evidence: Float64Array.from(evidence.slice(0, table.labels.length)) });
        expect(scores.every(Number.isFinite)).toBe(true);
      }),
    );
  });
});

describe("weights from another project", () => {
  test("are the start, and their mean stands in for a model that they lack", () => {
    const fusion = adaptive(voteTable("abc", ["100", "010", "001"]), { weights: { a: 3, b: 1, gone: 2 } });
    expect(fusion.weights).toEqual({ a: 3 / 6, b: 1 / 6, c: 2 / 6 });
    expect(fusion.note).toContain('"c"');
  });

  test.each([[{ a: -1, b: -2 }], [{ a: 0, b: 0 }], [{ other: 4 }]])("%j start as Uniform", (weights) => {
    expect(adaptive(voteTable("ab", ["10"]), { weights }).weights).toEqual({ a: 0.5, b: 0.5 });
  });

  test("give way to decisions that contradict them", () => {
    const [table, wrong] = [syntheticTable(), { weights: { m0: 1, m1: 2, m2: 4 } }];
    const [early, late] = [5, 200].map((read) => adaptive(readFromTop(table, read), wrong).weights);
    expect(early.m2).toBeGreaterThan(2 * early.m0);
    expect(late.m2).toBeLessThan(late.m0);
  });
});
