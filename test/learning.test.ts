import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { rankingAreas } from "../src/evaluation/areas.js";
import { simulateReview } from "../src/ranking/simulation.js";
import { mean } from "../src/stats/descriptive.js";
import { readVoteTable } from "../src/vote-tables/read.js";
import { cli, cliJson } from "./support/cli.js";
import { jsonLines } from "./support/projects.js";
import { caseOfTable, syntheticTable } from "./support/review-case.js";
import { scratch } from "./support/scratch.js";
import { hasShared, shared } from "./support/shared.js";

const drafted = (name, control, text, runs) =>
  runs.map((run) => ({ id: `${name}-${run}`, run, model: run[0], control, text }));

const DRAFTS = [
  ...drafted("log", "A", "The portal shall log every sign-in.", ["a1", "a2", "b1", "b2"]),
  ...drafted("moat", "B", "The office shall have a moat.", ["b1", "b2"]),
  ...drafted("audit", "C", "Authentication events go to an audit trail.", ["a1"]),
];
const SILENCES = ["A", "B", "C"].flatMap((control) =>
  ["a1", "a2", "b1", "b2"]
    .filter((run) => !DRAFTS.some((draft) => draft.run === run && draft.control === control))
    .map((run) => ({ run, model: run[0], control, outcome: "not-applicable" })),
);
const JUDGMENTS = DRAFTS.map(({ id }) =>
  id.startsWith("moat") ? { id, label: "hallucinated", requirements: [] } : { id, label: "valid", requirements: ["R"] },
);

async function imported(judgments = jsonLines(JUDGMENTS)) {
  const cwd = scratch({ "drafts.jsonl": jsonLines([...DRAFTS, ...SILENCES]), "judgments.jsonl": judgments });
  await cliJson(["import", "drafts.jsonl"], { cwd });
  return { cwd };
}

const SIMULATE = ["simulate", "--judgments", "judgments.jsonl"];

describe("simulate", () => {
  test("decides as a person would, and leaves the project as it was", async () => {
    const place = await imported();
    const queue = await cliJson(["queue"], place);
    const met = await cliJson(SIMULATE, place);
    expect(met.map(({ id, status, related }) => [id, status, related])).toEqual([
      ["A#1", "accepted", null],
      ["B#1", "rejected", null],
      ["C#1", "duplicate", "A#1"],
    ]);
    expect(Object.keys(met[0])).toEqual(Object.keys(queue[0]));
    expect(await cliJson(["queue"], place)).toEqual(queue);
    expect((await cli(SIMULATE, place)).stdout).toMatch(/3 +1 +1 +1\n$/);
  });

  test("goes on from the decisions made, and defers what has no judgment", async () => {
    const place = await imported(jsonLines(JUDGMENTS.filter(({ label }) => label === "valid")));
    await cli(["decide", "C#1", "accept"], place);
    const { stdout, stderr } = await cli([...SIMULATE, "--json"], place);
    expect(JSON.parse(stdout).map(({ id, status }) => `${id} ${status}`)).toEqual([
      "C#1 accepted",
      "A#1 duplicate",
      "B#1 deferred",
    ]);
    expect(stderr).toContain("Deferred 1 candidate");
  });

  test.each([
    [jsonLines([{ id: "other", label: "valid" }]), /judges none of the project's statements/],
    [jsonLines([JUDGMENTS[0], { id: "x", label: "fine" }]), /line 2: "label" must be/],
    [jsonLines([JUDGMENTS[0], JUDGMENTS[0]]), /line 2 judges "log-a1" again/],
  ])("refuses %s", async (judgments, message) => {
    expect(await cli(SIMULATE, await imported(judgments))).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(message),
    });
  });

  test("sees no judgment before it reads that candidate", () => {
    const table = syntheticTable({ candidates: 120 });
    const leadsMet = ({ state, judgments }) => simulateReview(state, judgments, {}).map(({ lead }) => lead);
    const honest = leadsMet(caseOfTable(table));
    const altered = caseOfTable(table);
    for (const lead of honest.slice(30)) altered.judgments.set(lead, altered.judgments.get(lead).length ? [] : [lead]);
    const met = leadsMet(altered);
    expect(met.slice(0, 31)).toEqual(honest.slice(0, 31));
    expect(met).not.toEqual(honest);
  });
});

test("what one project learned is where another starts", async () => {
  const [first, second] = await Promise.all([imported(), imported()]);
  await cli(["decide", "B#1", "reject"], first);
  await cli(["export", "--format", "weights", "--out", "weights.json"], first);
  const file = join(first.cwd, "weights.json");
  const { weights } = JSON.parse(readFileSync(file, "utf8"));
  expect(weights.a).toBeGreaterThan(weights.b);

  const moatScore = async (...flags) =>
    (await cliJson(["queue", "--weights", file, "--control", "B", ...flags], second))[0].score;
  expect(await moatScore()).toBeCloseTo(2 * weights.b, 9);
  await cli(["decide", "B#1", "reject"], second);
  expect(await moatScore()).toBeLessThan(2 * weights.b);
  expect(await moatScore("--method", "uniform")).toBeCloseTo(2 * weights.b, 9);
});

test("status gives the advice, and queue lists its sample", async () => {
  const place = await imported();
  const { advice } = await cliJson(["status"], place);
  expect((await cli(["status"], place)).stdout).toContain(advice.sentences[0]);
  expect((await cliJson(["queue", "--sample"], place)).map(({ id }) => id).sort()).toEqual(advice.sample.toSorted());
});

describe.runIf(hasShared())("on the experts' candidates", () => {
  test("learning as it reads reaches AP 0.85", async () => {
    const runsFile = shared("corpus/ai4i4/runs.csv");
    const table = await readVoteTable(shared("corpus/ai4i4/votes.csv"), { runsFile });
    const precisions = [0, 1, 2, 3, 4, 5, 6, 7].map((seed) => {
      const { state, judgments } = caseOfTable(table, { seed });
      const hits = Int8Array.from(simulateReview(state, judgments, {}), ({ status }) => status === "accepted");
      return rankingAreas(
        Float64Array.from(hits, (_, place) => -place),
        hits,
      ).ap;
    });
    expect(mean(precisions)).toBeGreaterThanOrEqual(0.85);
  });
});
