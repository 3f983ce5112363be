import { expect, it } from "vitest";
import { contextTokensOf, costOf } from "./prices.js";
import { parseSpec } from "./spec.js";

const usage = { inputTokens: 1000, cachedTokens: 600, outputTokens: 50 };

it.each([
  ["openai:gpt-4o", undefined, (400 * 2.5 + 600 * 1.25 + 50 * 10) / 1e6],
  ["openai:gpt-4o", { input: 1, cachedInput: 0.5, output: 4 }, (400 + 600 * 0.5 + 50 * 4) / 1e6],
  ["ollama:m", { input: 1, output: 4 }, (1000 + 50 * 4) / 1e6],
  ["compatible:openai/gpt-4o@https://openrouter.ai/api/v1", undefined, (1000 * 2.5 + 50 * 10) / 1e6],
  ["ollama:m", undefined, 0],
  ["local:m.gguf", undefined, 0],
])("prices %s with %j", (spec, price, dollars) => {
  const cost = costOf(parseSpec(spec), usage, price);
  expect(cost).not.toBeNull();
  expect(cost).toBeCloseTo(dollars, 10);
});

it.each(["openai:unheard-of", "google:gemma-3-27b-it", "compatible:gpt-4o@http://127.0.0.1:8000/v1"])(
  "does not take the unknown price of %s for zero",
  (spec) => expect(costOf(parseSpec(spec), usage)).toBeNull(),
);

it("knows the context size of a listed model only", () => {
  expect(["openai:gpt-4o", "ollama:gpt-4o"].map(parseSpec).map(contextTokensOf)).toEqual([128_000, undefined]);
});
