import { describe, expect, onTestFinished, test, vi } from "vitest";
import { ProgressTracker } from "../src/app/run/progress.js";
import { doctor, estimate, run } from "../src/index.js";
import { cli } from "./support/cli.js";
import { mockedModel, question } from "./support/mock-pool.js";
import { draftable, opened } from "./support/projects.js";

const mistyped = { handler: ({ model }) => (model === "mokc" ? { status: 404, error: "No such model" } : undefined) };

describe("a run", () => {
  test("says which host is silent, in place of the time left", async () => {
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval", "performance"] });
    onTestFinished(() => vi.useRealTimers());
    const seen = [];
    const tracker = new ProgressTracker({ onProgress: (progress) => seen.push(progress) });
    tracker.expect(2);
    tracker.finish(1);
    const { model, mock } = await mockedModel({ handler: () => "hang" }, { onEvent: tracker.onEvent });
    model.ask(question()).catch(() => {});
    await vi.waitUntil(() => mock.requests.length > 0, { interval: 1 });
    vi.advanceTimersByTime(42_000);
    expect(seen.at(-1)).toMatchObject({ secondsLeft: null, silences: [{ host: new URL(mock.url).host, seconds: 42 }] });
  });

  test("reports retries and a dropped temperature, whose runs count as one configuration from then on", async () => {
    const handler = ({ index, body }) =>
      index === 0
        ? { status: 503 }
        : "temperature" in body
          ? { status: 400, error: "Unsupported: temperature" }
          : undefined;
    const { options, project } = await draftable({ handler });
    const notes = [];
    await run({ ...options, runs: 1, temperatures: [0.3, 0.9], onNote: (note) => notes.push(note) });
    await run({ project });
    expect(notes.filter((note) => /asked again: HTTP 503|does not support a temperature/.test(note))).toHaveLength(2);
    const { runs } = (await opened(project)).voteTable();
    expect(runs.map(({ configuration }) => configuration)).toEqual(Array(3).fill("compatible:mock"));
  });

  test("forgets a mistyped model once it is no longer named", async () => {
    const { options, mock, project } = await draftable(mistyped);
    expect((await run({ ...options, models: [mock.spec(), mock.spec("mokc")] })).calls.failed).toBe(6);
    expect(await run(options)).toMatchObject({ runs: 3, calls: { failed: 0, pending: 0 } });
    expect(JSON.stringify((await opened(project)).specification())).not.toContain("mokc");
  });

  test("warns of an estimate above the budget before its first call, and ends as incomplete", async () => {
    const { options, mock, project } = await draftable({ handler: () => ({ outputTokens: 1000 }) });
    const priced = { ...options, models: [{ model: mock.spec(), price: { input: 0, output: 1000 } }] };
    expect((await estimate({ ...priced, budget: 100 })).budgetWarning).toBeNull();
    await run({ ...priced, budget: 0 });
    const { code, stderr } = await cli(["run", "--budget", "5"], { cwd: project });
    expect([code, stderr]).toEqual([1, expect.stringMatching(/above the budget of \$5.*The run is incomplete/s)]);
  });
});

describe("the doctor", () => {
  test("makes one call to each model, with no description in it, and says what is wrong", async () => {
    const handler = (request) =>
      request.model === "busy" ? { status: 503, error: "Overloaded" } : mistyped.handler(request);
    const { options, mock, project } = await draftable({ handler });
    await run({ ...options, select: ["A"] });
    mock.requests.length = 0;
    const models = [mock.spec(), mock.spec("mokc"), mock.spec("busy"), "openai:gpt-4o"];
    expect(await doctor({ project, models, env: {} })).toMatchObject([
      { problem: null, notes: expect.arrayContaining([expect.stringContaining("price is unknown")]) },
      { problem: expect.stringContaining("It offers mock-large") },
      { problem: expect.stringContaining("Overloaded") },
      { problem: expect.stringContaining("OPENAI_API_KEY") },
    ]);
    expect(mock.requests).toHaveLength(3);
    expect(JSON.stringify(mock.requests)).not.toContain("Harbour");

    const [saved, wrong] = await Promise.all(
      [[], ["--model", mock.spec("mokc")]].map((args) => cli(["doctor", ...args], { cwd: project })),
    );
    expect([saved.code, wrong.code]).toEqual([0, 1]);
  });
});
