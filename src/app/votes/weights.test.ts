import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../../test/support/scratch.js";
import { voteTable } from "../../../test/support/votes.js";
import { evaluateVotes } from "./evaluate.js";
import { fuseVotes } from "./fuse.js";
import { readWeights } from "./weights.js";

const fileOf = (text) => join(scratch({ "weights.json": text }), "weights.json");
const table = voteTable("aab", ["111 v", "1.0 v", "011 h", "00. h"]);

test("a fusion's result is a weights file, which ranks as the fusion did", async () => {
  const fitted = await fuseVotes(table, { method: "naive-bayes" });
  expect(await fuseVotes(table, { weights: fileOf(JSON.stringify(fitted)) })).toEqual({ ...fitted, method: "fixed" });
});

test("a bare object of weights will do, and is evaluated as a method that was not fitted here", async () => {
  const { methods } = await evaluateVotes(table, { weights: fileOf('{"a": 2, "b": 0}'), methods: [], replicates: 1 });
  expect(methods.fixed).toMatchObject({ auc: 1, fitted: false, weights: { a: 2, b: 0 } });
});

test.each([
  ["[1, 2]", /names no model/],
  ['{"weights": {}}', /names no model/],
  ['{"weights": {"a": "1"}}', /"a" is not a number/],
  ['{"weights": {"a": 1e999}}', /"a" is not a number/],
  ["a,1", /not valid JSON/],
])("refuses %s", async (text, message) => {
  await expect(readWeights(fileOf(text))).rejects.toThrow(message);
});
