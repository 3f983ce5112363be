import { describe, expect, it } from "vitest";
import { mockedModel, question, questions, testPool, YES } from "../../test/support/mock-pool.js";

const limits = (mock) => mock.requests.map(({ body }) => body.max_tokens);
const draft = question({ maxOutputTokens: 4096 });
/** A model that needs this many tokens, and is cut off at the limit or at the server's own cap. */
const needing = (tokens, cap = Number.POSITIVE_INFINITY) => ({
  handler({ body }) {
    const limit = Math.min(body.max_tokens, cap);
    return limit < tokens
      ? { text: "", finishReason: "length", outputTokens: limit }
      : { answer: YES, outputTokens: tokens };
  },
});
const refusing = (isWrong, error, status = 400) => ({
  handler: ({ body }) => (isWrong(body.max_tokens) ? { status, error } : undefined),
});

describe("a reply that is cut off", () => {
  it("gives every later call more room at once", async () => {
    const { model, ledger } = await mockedModel(needing(6000));
    await Promise.all(questions(48).map((each) => model.ask({ ...each, maxOutputTokens: 4096 })));
    expect(ledger.all.filter(({ finishReason }) => finishReason === "length").length).toBeLessThanOrEqual(1);
  });

  it("is no answer, even with a sketch of one in it", async () => {
    const { model } = await mockedModel({ handler: () => ({ text: 'So {"verdict": "no"}', finishReason: "length" }) });
    await expect(model.ask(draft)).rejects.toMatchObject({ kind: "cut-off" });
  });

  it("is asked for again at the longest limit, if it stopped far short of it", async () => {
    const handler = ({ index }) => (index < 2 ? { text: '{"verdict": "y', finishReason: "length" } : { answer: YES });
    const { mock } = await mockedModel({ handler });
    const model = await testPool().pool.open({ spec: mock.spec(), replyTokens: 4096 });
    expect(await model.ask(draft)).toEqual(YES);
  });

  it("fails once the limit is as high as it goes, is tried once more by a later command, and then left", async () => {
    const first = await mockedModel(needing(1e6));
    const { ledger } = first;
    const commands = [first, await mockedModel(needing(1e6), { ledger }), await mockedModel(needing(1e6), { ledger })];
    for (const { model } of [first, ...commands])
      await expect(model.ask(draft)).rejects.toMatchObject({ kind: "cut-off" });
    expect(commands.map(({ mock }) => limits(mock))).toEqual([[4096, 12_288, 36_864], [40_000], []]);

    const { mock } = await mockedModel(needing(50_000));
    const longer = await testPool({ ledger }).pool.open({ spec: mock.spec(), replyTokens: 64_000 });
    expect(await longer.ask(draft)).toEqual(YES);
  });

  it("is not paid for a third time when the server keeps to a cap of its own", async () => {
    const { model, mock } = await mockedModel(needing(5000, 2048));
    await expect(model.ask(draft)).rejects.toMatchObject({ kind: "cut-off" });
    expect(limits(mock)).toEqual([4096, 12_288]);
  });

  it.each([
    [{ contextTokens: 8000 }, [4096, 7987]],
    [{ replyTokens: 6000 }, [4096, 6000]],
    [{ replyTokens: 1000 }, [1000]],
  ])("is given no more than %j allows", async (choice, sent) => {
    const { pool, mock } = await mockedModel(needing(9000));
    const model = await pool.open({ spec: mock.spec("small"), ...choice });
    await expect(model.ask(draft)).rejects.toMatchObject({ kind: "cut-off" });
    expect(limits(mock)).toEqual(sent);
  });
});

describe("a limit that the server refuses, under a budget", () => {
  const budget = { budget: 1000 };

  it.each([
    "max_tokens must be at least 16000 for this model",
    "`max_tokens` must be greater than `thinking.budget_tokens`",
    "Could not finish the message because max_tokens or model output limit was reached. Try with higher max_tokens.",
  ])("is raised: %s", async (words) => {
    const { model, mock } = await mockedModel(
      refusing((limit) => limit < 12_000, words),
      budget,
    );
    await model.ask(draft);
    await model.ask({ ...draft, run: "later" });
    expect(limits(mock).map((limit) => limit >= 12_000)).toEqual([false, true, true]);
  });

  it.each([
    "max_tokens is too large: 4096. This model supports at most 2,048 completion tokens.",
    "max_tokens: 4096 > 2048, which is the maximum allowed number of output tokens for model-3-20250219",
    "Range of max_tokens should be [1, 2048]",
    "max_tokens is too high",
  ])("is lowered: %s", async (words) => {
    const { model, mock } = await mockedModel(
      refusing((limit) => limit > 2048, words),
      budget,
    );
    await model.ask(draft);
    await model.ask({ ...draft, run: "later" });
    expect([limits(mock), model.replyTokens]).toEqual([[4096, 2048, 2048], 2048]);
  });

  it.each(["max_tokens is too low", "max_tokens is too high"])(
    "is given up if it is always wrong: %s",
    async (words) => {
      const { model, mock } = await mockedModel(
        refusing(() => true, words),
        budget,
      );
      await expect(model.ask(draft)).rejects.toMatchObject({ kind: "call", message: expect.stringContaining(words) });
      expect(limits(mock)).not.toContain(undefined);
    },
  );

  const overflow = "Input validation error: `inputs` tokens + `max_new_tokens` must be <= 8192.";

  it("has the prompt shortened when the two overflow the context", async () => {
    const { model, mock } = await mockedModel(
      refusing(() => true, overflow, 422),
      budget,
    );
    await expect(model.ask(draft)).rejects.toMatchObject({ kind: "too-long" });
    expect(limits(mock)).toEqual([4096]);
  });

  it("gives up room for reasoning first", async () => {
    const { pool, mock } = await mockedModel(refusing((limit) => limit > 7000, overflow, 422));
    expect(await (await pool.open({ spec: mock.spec("m"), reasoningEffort: "low" })).ask(draft)).toEqual(YES);
    expect(limits(mock)).toEqual([12_288, 9216, 6912]);
  });

  it("is sent under its newer name when asked", async () => {
    const words = "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.";
    const { model, mock } = await mockedModel(refusing(Boolean, words), budget);
    await model.ask(draft);
    expect(mock.requests.map(({ body }) => body.max_completion_tokens)).toEqual([undefined, 4096]);
  });
});
