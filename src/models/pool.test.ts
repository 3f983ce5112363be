import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { memoryLedger, mockedModel, question, questions, testPool, YES } from "../../test/support/mock-pool.js";
import { Budget } from "./budget.js";
import { questionKey } from "./question-key.js";

describe("stored replies", () => {
  it("makes three calls for three runs, and none for the same questions again, wherever the endpoint now is", async () => {
    const runs = ["a", "b", "c"].map((run) => question({ run }));
    const { model, mock, ledger } = await mockedModel();
    await Promise.all(runs.map(model.ask));
    const later = await mockedModel({}, { ledger });

    expect(await Promise.all(runs.map(later.model.ask))).toEqual([YES, YES, YES]);
    expect([mock.requests.length, later.mock.requests.length]).toEqual([3, 0]);
    expect(later.events).toMatchObject(Array(3).fill({ type: "reply", replayed: true }));
  });

  it("makes one call for equal questions that are asked together", async () => {
    const { model, mock } = await mockedModel();
    await Promise.all([question(), question(), question()].map(model.ask));
    expect(mock.requests).toHaveLength(1);
  });

  it("records the raw text, the usage, the cost and the settings", async () => {
    const text = 'Here:\n```json\n{"verdict":"yes"}\n```';
    const { model, ledger } = await mockedModel({ handler: () => ({ text, inputTokens: 30, outputTokens: 7 }) });
    await model.ask(question());
    expect(ledger.all).toEqual([
      {
        key: questionKey("compatible:mock", question()),
        model: "compatible:mock",
        purpose: "draft",
        control: "C1",
        run: "run-1",
        text,
        finishReason: "stop",
        settings: { temperature: 0.5, maxOutputTokens: 100, responseFormat: true },
        inputTokens: 30,
        cachedTokens: 0,
        outputTokens: 7,
        cost: (7 * 1e4) / 1e6,
      },
    ]);
  });

  it("keys a reply by all that shapes it, with a recipe that stored projects rely on", () => {
    const changes = [
      {},
      { purpose: "merge" },
      { control: "x" },
      { run: "x" },
      { prefix: "x" },
      { prompt: "x" },
      { temperature: 1 },
      { images: [{ mediaType: "image/png", bytes: Uint8Array.of(1) }] },
      { images: [{ mediaType: "image/png", bytes: Uint8Array.of(2) }] },
    ];
    const keys = changes.map((change) => questionKey("a:b", question(change)));
    expect(new Set([...keys, questionKey("a:c", question())]).size).toBe(10);
    expect(questionKey("a:b", question({ maxOutputTokens: 1, images: [] }))).toBe(keys[0]);
    expect(keys[0]).toMatchInlineSnapshot(`"7f276d901732c3c4"`);
  });

  it("sends nothing more once the disk is full, and rejects every call with that very error", async () => {
    const full = new Error("database or disk is full");
    const record = () => {
      throw full;
    };
    const { model, mock } = await mockedModel({}, { ledger: { ...memoryLedger(), record } });
    const results = await Promise.allSettled(questions(50).map(model.ask));
    expect(results.every((result) => result.reason === full)).toBe(true);
    expect(mock.requests).toHaveLength(1);
  });

  it("rejects sent, waiting and later calls with the reason of an abort", async () => {
    const interrupt = new AbortController();
    const { model, mock } = await mockedModel({ handler: () => "hang" }, { signal: interrupt.signal });
    const asked = Promise.allSettled(questions(20).map(model.ask));
    await vi.waitUntil(() => mock.requests.length > 0);
    interrupt.abort("Ctrl-C");
    expect(await asked).toEqual(Array(20).fill({ status: "rejected", reason: "Ctrl-C" }));
    await expect(model.ask(question())).rejects.toBe("Ctrl-C");
  });
});

describe("queueing", () => {
  it("sends one call alone to warm the cache, then fans out to the ceiling", async () => {
    let seenByFirst = 0;
    const { model, mock } = await mockedModel(
      {
        handler: async ({ index }) => {
          if (index > 0) await vi.waitUntil(() => mock.peak >= 5, { interval: 5, timeout: 20_000 });
          else seenByFirst = await sleep(50).then(() => mock.requests.length);
        },
      },
      { concurrency: 5 },
    );
    await Promise.all(questions(30).map(model.ask));
    expect([seenByFirst, mock.peak]).toEqual([1, 5]);
  });

  it("does not hold the rest for long behind a slow first call", async () => {
    const { model } = await mockedModel({ handler: ({ index }) => (index === 0 ? "hang" : undefined) });
    expect(await Promise.race(questions(2).map(model.ask))).toEqual(YES);
  });

  it("keeps drafts in order, and lets a merge go ahead of them", async () => {
    const { model, mock } = await mockedModel({}, { concurrency: 1 });
    await Promise.all([...questions(4), question({ purpose: "merge", prompt: "merge" })].map(model.ask));
    expect(mock.requests.map(({ prompt }) => prompt)).toEqual(["0", "merge", "1", "2", "3"]);
  });

  it("lets the next step of a chain go ahead of drafts that have not begun", async () => {
    const { model, mock } = await mockedModel({}, { concurrency: 1 });
    const chain = async (first) =>
      model.ask({ ...first, prompt: `${first.prompt}${(await model.ask(first)).verdict}` });
    await Promise.all(questions(4).map(chain));
    expect(mock.requests.slice(0, 4).map(({ prompt }) => prompt)).toEqual(["0", "1", "0yes", "1yes"]);
  });

  it("shares one ceiling among the models of an endpoint", async () => {
    const { pool, model, mock } = await mockedModel({ latencyMs: 10 }, { concurrency: 3 });
    const other = await pool.open({ spec: mock.spec("other") });
    await Promise.all([...questions(12).map(model.ask), ...questions(12).map(other.ask)]);
    expect(mock.peak).toBeLessThanOrEqual(3);
  });

  it("finishes at one endpoint while another hangs", async () => {
    const { pool, model } = await mockedModel({ handler: () => "hang" }, { concurrency: 1 });
    void Promise.allSettled(questions(5).map(model.ask));
    const healthy = await pool.open({ spec: (await mockedModel()).mock.spec("healthy") });
    expect(await Promise.all(questions(5).map(healthy.ask))).toHaveLength(5);
  });
});

describe("the budget", () => {
  // Output costs a cent a token, so each call holds $1 while it is in flight.
  it("counts calls in flight, and spends what they turn out not to need", async () => {
    const handler = () => ({ answer: YES, outputTokens: 50 });
    const { model, mock, ledger } = await mockedModel({ handler, latencyMs: 10 }, { budget: 3.2, concurrency: 16 });
    const results = await Promise.allSettled(questions(20).map(model.ask));

    expect(ledger.all.map(({ cost }) => cost)).toEqual(Array(5).fill(0.5));
    expect(mock.peak).toBeLessThanOrEqual(3);
    expect(results.slice(5)).toMatchObject(Array(15).fill({ reason: { kind: "budget" } }));
  });

  it("counts a call that broke off, which may have been billed", async () => {
    const { model, mock } = await mockedModel({ handler: () => "drop" }, { budget: 2.5 });
    await expect(model.ask(question())).rejects.toMatchObject({ kind: "budget" });
    expect(mock.requests).toHaveLength(2);
  });

  it("still replays when nothing may be spent", async () => {
    const { model, ledger } = await mockedModel();
    await model.ask(question());
    const broke = await mockedModel({}, { ledger, budget: 0 });
    expect(await broke.model.ask(question())).toEqual(YES);
    await expect(broke.model.ask(question({ run: "new" }))).rejects.toThrow("One call could cost $1.0");
  });

  it("refuses a model of unknown price up front", async () => {
    const opening = testPool({ budget: 5 }).pool.open({ spec: "compatible:m@http://127.0.0.1:8000/v1" });
    await expect(opening).rejects.toMatchObject({
      message: expect.stringContaining("price of compatible:m is unknown"),
      fields: { setting: "price" },
    });
  });

  it("stops a model that takes no limit on its reply", async () => {
    const { model, mock } = await mockedModel(
      { handler: () => ({ status: 400, error: "No max_tokens" }) },
      { budget: 9 },
    );
    await expect(model.ask(question())).rejects.toThrow("the budget cannot be enforced");
    expect(mock.requests).toHaveLength(1);
  });

  it("is never overrun, in whatever order calls end", async () => {
    const calls = fc.array(fc.record({ worst: fc.integer({ min: 1, max: 20 }), share: fc.nat(4) }));
    await fc.assert(
      fc.asyncProperty(fc.scheduler(), fc.nat(60), calls, async (scheduler, dollars, planned) => {
        const budget = new Budget(dollars);
        let spent = 0;
        const made = planned.map(async ({ worst, share }) => {
          const settle = await budget.hold(worst);
          await scheduler.schedule(Promise.resolve());
          spent += (worst * share) / 4;
          settle((worst * share) / 4);
        });
        const results = await scheduler.waitFor(Promise.allSettled(made));
        expect(spent).toBeLessThanOrEqual(dollars);
        const refused = planned.filter((_, index) => results[index].status === "rejected");
        expect(refused.every(({ worst }) => spent + worst > dollars)).toBe(true);
      }),
    );
  });
});
