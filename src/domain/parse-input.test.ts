import { expect, test } from "vitest";
import { z } from "zod";
import { parseInput } from "./parse-input.js";

const schema = z.strictObject({
  name: z.string().max(3),
  runs: z.int().min(1).optional(),
  budget: z.number().positive().optional(),
  chain: z.enum(["compact", "staged"]).optional(),
  models: z.array(z.object({ runs: z.int() })).optional(),
  note: z.string().min(1, "must say something").optional(),
});

test.each([
  [{}, '"name" is missing'],
  [{ name: "four" }, '"name" must have at most 3 characters'],
  [{ name: "a", runs: 1.5 }, '"runs" must be a whole number'],
  [{ name: "a", runs: 0 }, '"runs" must be at least 1'],
  [{ name: "a", budget: 0 }, '"budget" must be more than 0'],
  [{ name: "a", chain: "x" }, '"chain" must be one of compact, staged'],
  [{ name: "a", nmae: "b" }, '"nmae" is not known here'],
  [{ name: "a", models: [{ runs: 1 }, {}] }, '"runs" of item 2 of "models" is missing'],
  [{ name: "a", note: "" }, '"note" must say something'],
])("%j is refused in plain words", (input, message) => {
  expect(() => parseInput(schema, input, "The form")).toThrow(`The form: ${message}.`);
});
