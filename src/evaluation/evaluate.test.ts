import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { anyShuffleOf, anyVoteTable, leavesOf, voteTable } from "../../test/support/votes.js";
import { METHOD_NAMES } from "../fusion/methods.js";
import { sum } from "../stats/descriptive.js";
import { evaluate } from "./evaluate.js";

const ROWS = ["111 v X", "110 v Y", "101 v X", "100 v Y", "011 h X", "001 h Y", "001 h X", "010 h Y"];
const table = voteTable("aab", ROWS);
const quick = { replicates: 5 };

test("shuffling rows and columns changes no deterministic figure", () => {
  const pairs = anyVoteTable({ labels: "vh" }).chain((table) => fc.tuple(fc.constant(table), anyShuffleOf(table)));
  fc.assert(
    fc.property(pairs, (tables) => {
      const [before, after] = tables.map((table) => {
        const { bootstrap: _, series: __, ...figures } = evaluate(table, { replicates: 1 });
        return leavesOf(figures);
      });
      expect(after).toEqual(
        before.map(([path, value]) => [path, typeof value === "number" ? expect.closeTo(value, 9) : value]),
      );
    }),
    { numRuns: 40 },
  );
});

test("no table gives a figure that is not a number", () => {
  fc.assert(
    fc.property(anyVoteTable({ labels: "vh", rows: 5 }), (table) => {
      const leaves = leavesOf(evaluate(table, quick));
      expect(leaves.filter(([, value]) => typeof value === "number" && !Number.isFinite(value))).toEqual([]);
    }),
  );
});

test("the linear benchmark lies between Uniform and the pattern oracle", () => {
  fc.assert(
    fc.property(anyVoteTable({ votes: "10", labels: "vh" }), (table) => {
      const { methods, linearBenchmark, patternOracle } = evaluate(table, { methods: [], replicates: 1 });
      expect(linearBenchmark.ap).toBeGreaterThanOrEqual(methods.uniform.ap - 1e-9);
      expect(linearBenchmark.auc).toBeGreaterThanOrEqual(methods.uniform.auc - 1e-9);
      expect(linearBenchmark.auc).toBeLessThanOrEqual(patternOracle.auc + 1e-9);
    }),
    { numRuns: 40 },
  );
});

test("every method in the table is evaluated, and one that saw the labels is marked", () => {
  const { methods } = evaluate(table, quick);
  expect(Object.keys(methods)).toEqual(METHOD_NAMES);
  expect(methods).toMatchObject({
    uniform: { fitted: false },
    "naive-bayes": { fitted: true },
    "dawid-skene": { fitted: false },
  });
});

describe("a method of the caller's own", () => {
  function spy(supervised) {
    const seen = [];
    const fit = (tally) => {
      seen.push({ labelled: sum(tally.valid) + sum(tally.hallucinated), unlabelled: sum(tally.unlabelled) });
      return { weights: [1, 0, 0] };
    };
    return { seen, method: { name: "first run", summary: "", supervised, voters: "id", fit } };
  }

  test("goes through the whole protocol", () => {
    const evaluation = evaluate(table, { ...quick, methods: [spy(false).method] });
    expect(evaluation.methods["first run"]).toMatchObject({ ap: 1, auc: 1, maxJwAt: 4 });
    expect(evaluation.leaveOneControlOut["first run"].auc).toBe(1);
    expect(evaluation.bootstrap["first run vs uniform"].auc.delta).toBe(1 - evaluation.methods.uniform.auc);
    expect(evaluation.analytic["first run vs uniform"].auc.delta).toBeCloseTo(1 - evaluation.methods.uniform.auc, 12);
    expect(evaluation.perturbation.wins["first run"].auc).toBeGreaterThan(0);
    expect(evaluation.weights).toBeNull();
  });

  test("is refitted without the candidates that it is scored on", () => {
    const { seen, method } = spy(true);
    evaluate(table, { ...quick, methods: [method] });
    expect(seen.slice(0, 3).map(({ labelled }) => labelled)).toEqual([8, 4, 4]);
    expect(seen.slice(3).filter(({ labelled }) => labelled < 8)).toHaveLength(quick.replicates);
  });

  test("sees no label unless it is supervised", () => {
    const { seen, method } = spy(false);
    evaluate(table, { ...quick, methods: [method] });
    expect(seen.every(({ labelled, unlabelled }) => labelled === 0 && unlabelled > 0)).toBe(true);
  });
});

test("unlabelled candidates are left out, counted and warned of", () => {
  const { unlabelled, notes, ...figures } = evaluate(voteTable("aab", ["111 ? Z", ...ROWS, "100 ? X"]), quick);
  expect(unlabelled).toBe(2);
  expect(notes).toEqual([expect.stringMatching(/2 of 10.*biased sample/)]);
  expect(evaluate(table, quick)).toMatchObject(figures);
});

test("beta, the cost ratio and the depths are options", () => {
  const { youdenWeight, methods } = evaluate(table, { ...quick, beta: 1, costRatio: 3, at: [1] });
  expect(youdenWeight).toBe((3 * 0.5) / (3 * 0.5 + 0.5));
  expect(Object.keys(methods.uniform.at)).toEqual(["1", "4", "5"]);
  expect(methods.uniform.at[1].f2).toBeCloseTo((2 * 1 * 0.25) / (1 + 0.25), 12);
});

test("the seed fixes the bootstrap", () => {
  const meanFor = (seed) => evaluate(table, { seed, methods: [] }).bootstrap["uniform vs best configuration"].ap.mean;
  expect(meanFor(1)).toBe(meanFor(1));
  expect(meanFor(1)).not.toBe(meanFor(2));
});

test("agreement is Jaccard's, over the candidates on which both runs voted", () => {
  const { agreement } = evaluate(voteTable("aab", ["111 v", "10. v", "11. h", "001 h"]), quick);
  expect(agreement.withinModel).toEqual({ a: { all: 2 / 3, valid: 1 / 2 } });
  expect(agreement.betweenModels).toEqual({ all: 1 / 2, valid: 1 });
});

test("two models' configurations of one name stay apart", () => {
  const runs = table.runs.map((run) => ({ ...run, configuration: "base" }));
  expect(Object.keys(evaluate({ ...table, runs }, quick).configurations)).toEqual(["a base", "b base"]);
});

test.each([
  [
    "nothing valid",
    "aa",
    ["11 h", "10 h"],
    { methods: { uniform: { ap: 0, auc: 0 } }, analytic: null },
    /No candidate is valid/,
  ],
  ["nothing hallucinated", "aa", ["11 v", "10 v"], { runs: { a1: { auc: 1, specificity: 1 } } }, /is hallucinated/],
  ["one run", "a", ["1 v X", "0 h Y"], { perturbation: null, agreement: { betweenModels: { all: null } } }, /one run/],
  ["one control", "aa", ["11 v", "10 h"], { perturbation: null, leaveOneControlOut: null }, /two controls/],
  [
    "all votes tied",
    "aa",
    ["11 v", "11 h"],
    { methods: { uniform: { auc: 0.5 } }, uplift: { uniform: { ap: null } } },
    /same support/,
  ],
])("%s gives the defined values, and says so", (_, models, rows, figures, note) => {
  const evaluation = evaluate(voteTable(models, rows), quick);
  expect(evaluation).toMatchObject(figures);
  expect(evaluation.notes.join("\n")).toMatch(note);
});

test.each([
  [voteTable("a", ["1"]), {}, /No candidate is labelled/],
  [voteTable("", []), {}, /no runs/],
  [voteTable("a".repeat(501), []), {}, /limit of 500/],
  [table, { at: [9] }, /cannot be 9.*1 to 8/],
  [table, { replicates: 0.5 }, /replicates cannot be 0.5/],
  [table, { beta: Number.NaN }, /Beta cannot be/],
  [table, { methods: [{ name: "uniform" }] }, /Two fusion methods/],
])("refuses what it cannot evaluate (%#)", (table, options, message) => {
  expect(() => evaluate(table, options)).toThrow(message);
});
