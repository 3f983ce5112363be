import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { estimate, run } from "../src/index.js";
import { plausibleAnswer } from "./support/mock-answer.js";
import { draftable, opened, SYSTEM } from "./support/projects.js";
import { hasShared, shared } from "./support/shared.js";

async function byDefault(mockOptions = {}) {
  const { options, ...rest } = await draftable(mockOptions);
  return { ...rest, options: { ...options, chain: undefined } };
}

const isDraft = ({ schema }) => Boolean(schema?.properties.more);
const asking = (mock, task) => mock.requests.filter(({ prompt }) => prompt.includes(`engineer. ${task}`));

/** A model whose drafts from the whole system are changed. */
const withSystemDrafts = (change) => ({
  handler(request) {
    if (!request.prompt.includes("engineer. Write the security")) return undefined;
    return { answer: change(plausibleAnswer(request), request) };
  },
});

describe("a run by default", () => {
  it("tells the approver of the runs that a stop left unfinished", async () => {
    const stop = new AbortController();
    const { project, options } = await byDefault({
      handler({ prompt }) {
        if (!prompt.includes("engineer. The list below")) return undefined;
        stop.abort();
        return "hang";
      },
    });
    await expect(run({ ...options, signal: stop.signal })).rejects.toThrow();
    const { unsettled } = await (await opened(project)).baseline("1");
    expect(unsettled.unfinishedRuns).toEqual(["compatible:mock/gaps/1"]);
  });

  it("credits no run that failed, and tells the approver of it until it succeeds", async () => {
    let refuses = true;
    const { project, options } = await byDefault({
      handler: ({ prompt }) =>
        refuses && prompt.includes("engineer. Work from the threats") ? { status: 400 } : undefined,
    });
    const unfinishedRuns = ["compatible:mock/threats/1"];
    expect(await run(options)).toMatchObject({ runs: 3, unsettled: { unfinishedRuns } });
    const reviewed = await opened(project);
    expect((await reviewed.baseline("1")).unsettled).toMatchObject({ unfinishedRuns });
    const document = await reviewed.export("md", { baseline: "1" });
    expect(document).toContain("1 drafting run that failed");
    expect(document).not.toContain("by threat");

    refuses = false;
    const { runs, unsettled } = await run(options);
    expect([runs, unsettled.unfinishedRuns]).toEqual([4, undefined]);
  });

  it("models the system, drafts from four viewpoints, and makes one list", async () => {
    const { project, mock, options } = await byDefault();
    const outcome = await run(options);
    // Elements and threats, three viewpoints, their merge, the gaps, and the merge of those.
    expect(outcome).toMatchObject({ problems: [], runs: 4, candidates: 8, calls: { done: 8, failed: 0, pending: 0 } });
    expect(mock.requests.filter(isDraft).every(({ prompt }) => prompt.includes("E2: Records database"))).toBe(true);

    const queue = (await opened(project)).queue({ control: "A" });
    const supports = Object.fromEntries(queue.map(({ title, support }) => [title, `${support.yes}/${support.cast}`]));
    // The run for gaps votes only for what it wrote.
    expect(supports).toEqual({
      "Log changes": "3/3",
      "Restrict access": "1/3",
      "Encrypt copies": "1/3",
      "Review quarterly": "1/4",
    });
    expect(queue[0]).toMatchObject({ controls: ["A"], elements: ["E1"], threats: ["T1"], severity: "high" });

    expect(await (await opened(project)).export("md")).toContain(
      "4 runs: 1 on the whole system, 1 by threat, 1 by control, 1 for gaps",
    );

    await run({ project });
    expect(mock.requests).toHaveLength(8);
  });

  it("puts a requirement once, with every control that any run traced it to", async () => {
    const { project, options } = await byDefault(
      withSystemDrafts(({ requirements: [first] }) => ({ requirements: [{ ...first, controls: ["B"] }], more: false })),
    );
    await run(options);
    const both = (await opened(project)).queue().filter(({ controls }) => controls.length > 1);
    expect(both.map(({ controls, support }) => [controls.toSorted(), support.yes])).toEqual([[["A", "B"], 3]]);
  });

  it("uses the whole built-in catalogue when none is named", async () => {
    const { options } = await byDefault();
    const estimated = await estimate({ ...options, controls: undefined });
    expect(estimated.controls).toBeGreaterThan(100);
    expect(estimated.calls.pending).toBeLessThanOrEqual(50);
  });

  it.each([
    ["the user's own controls", {}, "unfiled"],
    ["the built-in ones", { controls: undefined }, "main"],
  ])("files what fits none of %s", async (_, more, section) => {
    const text = "The harbour master shall sign each berth permit.";
    const { project, options } = await byDefault(
      withSystemDrafts(({ requirements: [, first] }) => ({
        requirements: [{ ...first, text, controls: [] }],
        more: false,
      })),
    );
    await run({ ...options, ...more });
    expect((await opened(project)).queue().find((item) => item.text === text)).toMatchObject({ controls: [], section });
  });

  it("weighs support by severity under the default method alone, and leaves what the merger doubts to the tail", async () => {
    const { project, options } = await byDefault({
      handler(request) {
        if (!request.schema.properties.candidates) return undefined;
        const isDoubted = ({ lead }) => new RegExp(`^${lead}\\. The portal`, "m").test(request.prompt);
        const { candidates } = plausibleAnswer(request);
        return {
          answer: { candidates: candidates.map((each) => (isDoubted(each) ? { ...each, validity: 0.3 } : each)) },
        };
      },
    });
    await run(options);
    const byTitle = async (method) =>
      Object.fromEntries((await opened(project, { method })).queue({ control: "A" }).map((item) => [item.title, item]));
    const [weighed, plain] = [await byTitle(undefined), await byTitle("uniform")];
    // One run drafted each of these, one as critical and the other as medium.
    expect(weighed["Restrict access"].score / weighed["Encrypt copies"].score).toBeCloseTo(2);
    expect(plain["Restrict access"].score).toBe(plain["Encrypt copies"].score);
    expect(Object.values(weighed).at(-1)).toMatchObject({ title: "Log changes", section: "doubted" });
  });

  it("asks again while the model has more, and for less at once when a reply is cut off", async () => {
    const { project, mock, options } = await byDefault({
      handler(request) {
        const { prompt, body } = request;
        if (!prompt.includes("engineer. Write the security")) return undefined;
        if (prompt.includes("at most 40")) return { text: "", finishReason: "length", outputTokens: body.max_tokens };
        const [first] = plausibleAnswer(request).requirements;
        const isSecond = prompt.includes("<written>\n- Berths");
        const text = isSecond ? "Cranes shall stop when their link fails." : "Berths shall be locked at night.";
        return { answer: { requirements: [{ ...first, text }], more: !isSecond } };
      },
    });
    let retries = 0;
    const onProgress = (progress) => ({ retries } = progress);
    const { problems } = await run({ ...options, models: [{ model: mock.spec(), replyTokens: 8000 }], onProgress });
    expect(problems).toEqual([]);
    const cut = asking(mock, "Write the security").filter(({ prompt }) => prompt.includes("at most 40"));
    expect([cut.length > 0, retries]).toEqual([true, cut.length]);
    expect((await opened(project)).queue().filter(({ text }) => /^(Berths|Cranes)/.test(text))).toHaveLength(2);
  });

  it("keeps a reply of 500 statements and one with unknown ids, and notes both", async () => {
    const { options } = await byDefault(
      withSystemDrafts(({ requirements: [first] }) => ({
        requirements: Array.from({ length: 500 }, (_, n) => ({
          ...first,
          text: `Rule ${n} shall hold.`,
          elements: ["E99"],
        })),
        more: false,
      })),
    );
    const { notes, statements } = await run(options);
    expect(statements).toBeGreaterThan(500);
    expect(notes.join("\n")).toMatch(/500 statements[\s\S]*E99/);
  });

  it("drafts nothing until the system model is made, and resumes then", async () => {
    let failing = true;
    const { project, mock, options } = await byDefault({
      handler: ({ schema }) => (failing && schema.properties.threats ? { text: "No." } : undefined),
    });
    const { failures, statements } = await run(options);
    expect([failures.map(({ call }) => call), statements, mock.requests.filter(isDraft)]).toEqual([
      ["system model"],
      0,
      [],
    ]);
    failing = false;
    expect(await run({ project })).toMatchObject({ problems: [], candidates: 8 });
  });

  it.each([3, 6, 7])("resumes after a stop at call %i, and repeats no call that was answered", async (stopAt) => {
    const stopping = new AbortController();
    const { project, mock, options } = await byDefault({
      handler({ index }) {
        if (index + 1 === stopAt) stopping.abort();
      },
    });
    await expect(run({ ...options, concurrency: 1, signal: stopping.signal })).rejects.toThrow();
    await opened(project).then((review) => review.queue());
    expect(await run({ project })).toMatchObject({ problems: [], candidates: 8 });
    expect(mock.requests).toHaveLength(8 + 1);
  });

  it("gives each model the viewpoints that are named for it", async () => {
    const { mock, options } = await byDefault();
    const models = [
      { model: mock.spec("one"), viewpoints: ["system"] },
      { model: mock.spec("two"), viewpoints: ["threats", "gaps"] },
    ];
    await run({ ...options, models });
    expect(
      mock.requests
        .filter(isDraft)
        .map(({ model }) => model)
        .sort(),
    ).toEqual(["one", "two", "two"]);
  });
});

describe("a look for gaps", () => {
  it("is told the list, what is settled and where to look, and makes no other call but its merge", async () => {
    const { project, mock, options } = await byDefault();
    await run({ ...options, parameters: { "lockout threshold": "5 attempts" } });
    const review = await opened(project);
    const [kept, dropped, open] = review.queue();
    await review.decide([
      { kind: "accept", candidate: kept.id },
      { kind: "reject", candidate: dropped.id, reason: "The port authority does that" },
    ]);
    const before = mock.requests.length;
    await run({ project, gaps: { element: "web portal", control: "B" } });

    const [{ prompt }, ...rest] = mock.requests.slice(before);
    expect(prompt).toContain(`<settled>\n- ${kept.text}`);
    expect(prompt).toContain(`<rejected>\n- ${dropped.text} Reason: The port authority does that`);
    expect(prompt.split("<list>")[1]).toContain(open.text);
    expect(prompt).toMatch(/lockout threshold: 5 attempts[\s\S]*<focus>\nThe control B\nThe element Portal/);
    expect(prompt).not.toContain('<control id="A">');
    expect(rest.filter(isDraft)).toEqual([]);
    expect(review.status().calls.pending).toBe(0);
  });

  it("works on a project that a chain drafted, which then drafts as before", async () => {
    const { project, mock, options } = await draftable();
    const { candidates } = await run(options);
    expect((await run({ project, gaps: true })).candidates).toBeGreaterThanOrEqual(candidates);
    const calls = mock.requests.length;
    await run({ project });
    expect([asking(mock, "The list below").length, mock.requests.length]).toEqual([1, calls]);
  });

  it("leaves an earlier run's failures in the status, and none of its own, which no run would try again", async () => {
    const refused = { task: "Work from the threats" };
    const { project, options } = await byDefault({
      handler: ({ prompt }) =>
        prompt.includes(refused.task) ? { text: "", finishReason: "content_filter" } : undefined,
    });
    const { failures } = await run(options);
    expect(failures).toHaveLength(1);
    expect(await run({ project, gaps: true })).toMatchObject({ problems: [], failures });
    refused.task = "The list below";
    expect(await run({ project, gaps: true })).toMatchObject({ problems: [expect.any(String)], failures });
    expect((await run({ project })).calls).toMatchObject({ failed: 0, pending: 0 });
  });

  it("leaves a redraft that it puts off pending", async () => {
    const { project, options } = await draftable();
    await run(options);
    writeFileSync(options.system[0], `${SYSTEM}\n\nThe office has moved.\n`);
    expect((await run({ project, gaps: true })).calls.pending).toBeGreaterThan(0);
    expect((await run({ project })).calls.pending).toBe(0);
  });

  it("is refused before there is a list, or for an unknown element", async () => {
    const { project, options } = await byDefault();
    await expect(run({ ...options, gaps: true })).rejects.toThrow("no requirements yet");
    await run(options);
    await expect(run({ project, gaps: { element: "Crane" } })).rejects.toThrow('no element "Crane"');
  });
});

it("reads every passage of a description that is longer than the context", async () => {
  const { project, mock, options } = await byDefault();
  const sections = Array.from(
    { length: 120 },
    (_, n) => `## Berth ${n}\n\nMark${n}. ${"Cargo is counted at the quay. ".repeat(25)}`,
  );
  writeFileSync(join(project, "system.md"), [SYSTEM, ...sections].join("\n\n"));
  const { problems } = await run({ ...options, models: [{ model: mock.spec(), contextTokens: 16_000 }] });
  expect(problems).toEqual([]);
  const sent = ({ body }) => JSON.stringify(body.messages);
  for (const requests of [
    asking(mock, "Write the security"),
    mock.requests.filter(({ schema }) => schema.properties.flows),
  ]) {
    expect(new Set(requests.flatMap((request) => sent(request).match(/Mark\d+/g))).size).toBe(sections.length);
  }
  expect(Math.max(...mock.requests.map((request) => sent(request).length / 4))).toBeLessThan(16_000);
});

it.runIf(hasShared())(
  "takes every control of NIST's moderate baseline, with its guidance, through the system",
  async () => {
    const { mock, options } = await byDefault();
    const controls = shared(
      "inputs/catalogs/nist/NIST_SP-800-53_rev5_MODERATE-baseline-resolved-profile_catalog-min.json",
    );
    const outcome = await run({ ...options, controls });
    expect([outcome.problems, outcome.controls.filter(({ unread }) => unread > 0).length]).toEqual([[], 287]);
    const prompts = asking(mock, "Work control by").map(({ prompt }) => prompt);
    expect(prompts.join().match(/<control id=/g)).toHaveLength(287);
    expect(prompts.every((prompt) => prompt.includes("An assessor checks") && prompt.includes("Guidance:"))).toBe(true);
    expect(readFileSync(join(options.project, "reqfuse.yaml"), "utf8")).not.toContain("chain");
  },
);
