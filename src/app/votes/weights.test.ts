import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { anyDamage, readOrRefused } from "../../../test/support/damage.js";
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

const anyWeight = fc.integer({ min: -1e6, max: 1e6 }).map((thousandths) => thousandths / 1000);
const anyName = fc.oneof(fc.string(), fc.constantFrom("openai:gpt", "__proto__", "missing"));
const byModel = fc.dictionary(anyName, anyWeight, { minKeys: 1, noNullPrototype: true });
const anyWeights = fc.record(
  { weights: byModel, missing: byModel, evidence: anyWeight },
  { requiredKeys: ["weights"] },
);

test("any weights come back as they were written, bare or not, in any of the encodings that a shell writes", () =>
  fc.assert(
    fc.asyncProperty(anyWeights, fc.constantFrom("utf8", "utf16le"), async (given, encoding) => {
      const read = (data) => readWeights(fileOf(Buffer.from(`\ufeff${JSON.stringify(data)}\r\n`, encoding)));
      expect(await read(given)).toEqual(given);
      expect(await read(given.weights)).toEqual({ weights: given.weights });
    }),
  ));

test("a damaged file gives finite numbers or is refused", () =>
  fc.assert(
    fc.asyncProperty(
      anyWeights.chain((given) => anyDamage(JSON.stringify(given))),
      async (bytes) => {
        const { weights, missing, evidence = 0 } = (await readOrRefused(() => readWeights(fileOf(bytes)))) ?? {};
        expect([evidence, ...Object.values({ ...weights, ...missing })].every(Number.isFinite)).toBe(true);
      },
    ),
  ));
