import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { evaluateVotes } from "../src/app/votes/evaluate.js";
import { fuseVotes } from "../src/app/votes/fuse.js";
import type { Evaluation } from "../src/evaluation/evaluation.js";
import { hasShared, shared } from "./support/shared.js";
import { leavesOf } from "./support/votes.js";

const votes = shared("corpus/ai4i4/votes.csv");
const runsFile = shared("corpus/ai4i4/runs.csv");

describe.runIf(hasShared())("on the study's votes", () => {
  let reference: Evaluation;
  let evaluation: Evaluation;

  beforeAll(async () => {
    reference = JSON.parse(readFileSync(shared("corpus/ai4i4/reference.json"), "utf8"));
    evaluation = await evaluateVotes(votes, { runsFile, methods: ["naive-bayes"], at: [40], replicates: 10_000 });
  });

  function expectWithin(tolerance, actual, expected) {
    const figures = new Map(leavesOf(actual));
    expect(
      leavesOf(expected).filter(([path, value]) => !(Math.abs(figures.get(path) - value) <= tolerance(path))),
    ).toEqual([]);
  }

  test("every deterministic figure matches the NumPy reference", () => {
    expectWithin(() => 1e-9, evaluation, { ...reference, bootstrap: {} });
  });

  test("the bootstrap matches it within sampling error", () => {
    // Four standard errors of the gap between two runs of 10,000 replicates, for the noisiest figure of each kind.
    const tolerance = (path) => (path.endsWith("mean") ? 0.005 : path.endsWith("winRate") ? 0.015 : 0.011);
    expectWithin(tolerance, evaluation.bootstrap, reference.bootstrap);
  });

  test("the linear benchmark comes close to the paper's", () => {
    expect(evaluation.linearBenchmark.ap).toBeGreaterThan(0.885);
    expect(evaluation.linearBenchmark.auc).toBeGreaterThan(0.905);
  });

  test("fusing by Naive Bayes gives the reference weights", async () => {
    expectWithin(() => 1e-9, (await fuseVotes(votes, { runsFile, method: "naive-bayes" })).weights, reference.weights);
  });

  test("Dawid–Skene beats Uniform without labels, here and on crowd workers' votes", async () => {
    const options = { methods: ["dawid-skene"], replicates: 1 };
    const { methods } = await evaluateVotes(votes, { ...options, runsFile });
    expect(methods["dawid-skene"]).toMatchObject({ ap: expect.closeTo(0.851, 3), auc: expect.closeTo(0.856, 3) });
    const birds = await evaluateVotes(shared("inputs/votes/bluebirds/votes.csv"), options);
    expect(birds.methods.uniform.auc).toBeCloseTo(0.874, 3);
    expect(birds.methods["dawid-skene"].auc).toBeGreaterThan(0.94);
  });
});
