import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it, vi } from "vitest";
import { mockedModel, question, questions, testPool, YES } from "../../test/support/mock-pool.js";

const firstOnly = (response) => ({ handler: ({ index }) => (index === 0 ? response : undefined) });
const always = (response) => ({ handler: () => response });

describe("a reply that cannot be used", () => {
  it.each([
    ["empty", { text: "" }, "is empty"],
    ["prose", { text: "I cannot help with that." }, "not the JSON"],
  ])("fails in the end if it is always %s", async (_, response, words) => {
    const { model, ledger } = await mockedModel(always(response));
    await expect(model.ask(question())).rejects.toMatchObject({
      kind: "call",
      message: expect.stringContaining(words),
    });
    expect(ledger.all).toHaveLength(3);
  });

  it("is not a whole answer that was padded with spaces up to the limit", async () => {
    const { model } = await mockedModel(always({ text: `${JSON.stringify(YES)}\n\n \n`, finishReason: "length" }));
    expect(await model.ask(question())).toEqual(YES);
  });

  it("has the schema spelt out, for a server that ignores the response format", async () => {
    const handler = ({ prompt }) => (prompt.includes('"verdict"') ? undefined : { text: '{"applies": true}' });
    expect(await (await mockedModel({ handler })).model.ask(question())).toEqual(YES);
  });

  it.each([
    ["the reply", { answer: YES, finishReason: "content_filter" }],
    ["the prompt", { status: 400, error: { code: "content_filter", message: "The response was filtered" } }],
  ])("fails at once, and alone, when a filter blocks %s", async (_, response) => {
    const { model, mock } = await mockedModel(firstOnly(response));
    const [blocked, next] = await Promise.allSettled(questions(2).map(model.ask));
    expect(blocked.reason).toMatchObject({ kind: "call", message: expect.stringContaining("content filter") });
    expect([next.value, mock.requests.length]).toEqual([YES, 2]);
  });

  it("stops at once, in the server's words, when a gateway refuses with status 200", async () => {
    const { model, mock } = await mockedModel(always({ status: 200, error: { message: "Insufficient credits" } }));
    await expect(model.ask(question())).rejects.toThrow(/Insufficient credits/);
    expect(mock.requests).toHaveLength(1);
  });

  it("is no answer, now or on replay, if the server cut the prompt", async () => {
    const long = question({ prefix: "word ".repeat(9000) });
    const { model, mock } = await mockedModel(always({ answer: YES, inputTokens: 2050 }));
    await expect(model.ask(long)).rejects.toMatchObject({ kind: "too-long" });
    await expect(model.ask(long)).rejects.toThrow("read only 2050 tokens");
    expect(mock.requests).toHaveLength(2);
  });
});

describe("a refused setting", () => {
  it.each([
    ["temperature", { maxOutputTokens: 100, responseFormat: true }],
    ["max_tokens", { temperature: 0.5, responseFormat: true }],
    ["response_format", { temperature: 0.5, maxOutputTokens: 100, responseFormat: false }],
  ])("%s is left out, once per model, and the ledger says so", async (name, settings) => {
    const handler = ({ body }) =>
      name in body ? { status: 400, error: `Unsupported parameter: '${name}'` } : undefined;
    const { model, mock, ledger, events } = await mockedModel({ handler });
    await Promise.all(questions(10).map(model.ask));
    expect(events.filter(({ type }) => type === "adjusted")).toHaveLength(1);
    expect(mock.requests).toHaveLength(11);
    expect(mock.requests.at(-1).schema).toMatchObject({ required: ["verdict"] });
    expect(ledger.all.map((reply) => reply.settings)).toEqual(Array(10).fill(settings));
  });

  it("fails the call if leaving it out does not help", async () => {
    const { model, mock } = await mockedModel(always({ status: 400, error: "Bad temperature" }));
    await expect(model.ask(question())).rejects.toMatchObject({ kind: "call" });
    expect(mock.requests).toHaveLength(2);
  });
});

describe("a passing fault", () => {
  it.each([
    ["a dropped connection", "drop"],
    ["a 500", { status: 500 }],
    ["a 529", { status: 529, error: "Overloaded" }],
    ["a 429", { status: 429 }],
    ["a 200 that is no completion", { status: 200 }],
    ["a huge reply", { text: "x".repeat(9 * 1024 * 1024) }],
  ])("is survived: %s", async (_, response) => {
    const { model, ledger } = await mockedModel(firstOnly(response));
    expect(await model.ask(question())).toEqual(YES);
    expect(ledger.all).toHaveLength(1);
  });

  it("fails a call that hangs three times", async () => {
    const { model } = await mockedModel(always("hang"), { timeoutSeconds: 0.02 });
    await expect(model.ask(question())).rejects.toThrow("no reply within 0.02 s, after 3 attempts");
  });

  it("fails only the control whose prompt always breaks the server", async () => {
    const { model } = await mockedModel({ handler: ({ prompt }) => (prompt === "bad" ? { status: 500 } : undefined) });
    const bad = Array.from({ length: 12 }, (_, run) => question({ control: "bad", prompt: "bad", run: `${run}` }));
    const results = await Promise.allSettled([...bad, ...questions(5)].map(model.ask));
    expect(results.map(({ reason }) => reason?.kind)).toEqual([...Array(12).fill("call"), ...Array(5).fill(undefined)]);
  });

  it.each([500, 429])("stops a model that answers %i to everything, without trying every call", async (status) => {
    const { model, mock } = await mockedModel(always({ status }));
    const results = await Promise.allSettled(questions(500).map(model.ask));
    expect(results.at(-1).reason).toMatchObject({ kind: "model" });
    expect(mock.requests.length).toBeLessThan(100);
  });
});

describe("a rate limit", () => {
  it("makes that model wait for as long as it was told, while another goes on", async () => {
    const limited = { status: 429, headers: { "retry-after": "90" } };
    const { pool, model, mock, events } = await mockedModel({
      handler: (request) => (request.model === "mock" ? limited : undefined),
    });
    void Promise.allSettled(questions(5).map(model.ask));
    await vi.waitUntil(() => events.length > 0);
    await Promise.all(questions(20).map((await pool.open({ spec: mock.spec("other") })).ask));

    expect(events[0]).toMatchObject({ type: "waiting", model: "compatible:mock", seconds: 90 });
    expect(mock.requests.filter((request) => request.model === "mock")).toHaveLength(1);
  });

  it("halves the calls at once", async () => {
    const limited = { status: 429, headers: { "retry-after": "0" } };
    const refuseTogether = () => vi.waitUntil(() => mock.requests.length >= 9, { timeout: 20_000 }).then(() => limited);
    const handler = ({ index }) => (index === 0 ? undefined : index <= 8 ? refuseTogether() : "hang");
    const { model, mock } = await mockedModel({ handler }, { concurrency: 8 });
    await model.ask(question({ run: "first" }));
    const hanging = () => mock.requests.length - 9;
    void Promise.allSettled(questions(30).map(model.ask));
    await vi.waitUntil(() => hanging() >= 4, { timeout: 20_000 });
    await sleep(100);
    expect(hanging()).toBe(4);
  });

  it("waits ever longer when the wait that it is told never helps", async () => {
    const { model, events } = await mockedModel(always({ status: 429, headers: { "retry-after": "0" } }));
    await model.ask(question()).catch(() => {});
    expect(events.slice(0, 4).map(({ seconds }) => seconds)).toEqual([0, 0, 0.8 / 1000, 1.6 / 1000]);
  });

  it.each([
    { error: "Rate limit reached on tokens per day (TPD).", headers: { "retry-after": "600" } },
    { error: "Rate limit reached on tokens per day (TPD). Please try again in 9m60s." },
    { error: { message: "Quota exceeded", details: [{ quotaId: "RequestsPerDay" }, { retryDelay: "600s" }] } },
  ])("is waited out when it is a daily one that names a short wait: %j", async (response) => {
    const { model, events } = await mockedModel(always({ status: 429, ...response }));
    model.ask(question()).catch(() => {});
    await vi.waitUntil(() => events.length > 0);
    expect(events).toMatchObject([{ type: "waiting", seconds: 600 }]);
  });

  it("stops a model that is told to wait for hours", async () => {
    const { model } = await mockedModel(always({ status: 429, headers: { "retry-after": "7200" } }));
    await expect(model.ask(question())).rejects.toThrow("Run again in 120 minutes");
  });
});

describe("a model that can take no calls", () => {
  it.each([
    [{ status: 401, error: "Incorrect API key" }, /refused access.*Check REQFUSE_KEY_127_0_0_1_\d+/],
    [{ status: 429, error: { code: "insufficient_quota", message: "No more" } }, /quota is used up/],
    [{ status: 404, error: "No such model" }, /It offers mock-large, other\. Check the model's name/],
    [{ status: 307, headers: { location: "/elsewhere" } }, /HTTP 307.*URL/],
  ])("stops at once after %j, while another finishes", async (response, advice) => {
    const { pool, model, mock, events } = await mockedModel({
      handler: (request) => (request.model === "mock" ? response : undefined),
    });
    const results = await Promise.allSettled(questions(30).map(model.ask));
    expect(results).toMatchObject(
      Array(30).fill({ reason: { kind: "model", message: expect.stringMatching(advice) } }),
    );
    expect([mock.requests.length, events.map(({ type }) => type)]).toEqual([1, ["stopped"]]);
    expect(await (await pool.open({ spec: mock.spec("other") })).ask(question())).toEqual(YES);
  });

  it("names the fix for a dead endpoint, without a retry", async () => {
    const { model, mock, events } = await mockedModel();
    await mock.close();
    await expect(model.ask(question())).rejects.toThrow(/cannot reach 127\.0\.0\.1:\d+ .*Start the server/);
    expect(events.map(({ type }) => type)).toEqual(["stopped"]);
  });

  it("waits a while for a server that has answered before", async () => {
    const { model, mock, events } = await mockedModel();
    await model.ask(question());
    await mock.close();
    await expect(model.ask(question({ run: "next" }))).rejects.toMatchObject({ kind: "model" });
    expect(events.filter(({ type }) => type === "waiting")).toHaveLength(10);
  });

  it("keeps the key, and terminal escapes, out of what it quotes", async () => {
    const { mock } = await mockedModel({
      handler: ({ headers }) => ({ status: 401, error: `\u001b[2JBad\nkey: ${headers.authorization}` }),
    });
    const { pool } = testPool({ env: { [`REQFUSE_KEY_127_0_0_1_${new URL(mock.url).port}`]: "sk-secret" } });
    const model = await pool.open({ spec: mock.spec() });
    await expect(model.ask(question())).rejects.toThrow("(HTTP 401: [2JBad key: Bearer [key])");
  });
});
