import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readVoteTable, runExample } from "../src/index.js";
import { cli } from "./support/cli.js";
import { opened } from "./support/projects.js";
import { scratch } from "./support/scratch.js";

test("the recording answers every prompt that the product sends today", async () => {
  const folder = scratch();
  const { calls, runs, controls, problems } = await runExample(folder);
  const recorded = readFileSync("examples/clinic/replies.jsonl", "utf8").trim().split("\n");
  expect({ calls, runs, problems }).toEqual({
    calls: { done: recorded.length, failed: 0, pending: 0 },
    runs: 4,
    problems: [],
  });
  expect(controls.filter(({ coverage }) => coverage === "not-applicable").map(({ id }) => id)).toEqual(["PAY-1"]);
});

test("the bundled vote table is the example's", async () => {
  const folder = scratch();
  await runExample(folder);
  const { candidates, votes } = (await opened(folder)).voteTable();
  expect(await readVoteTable("examples/clinic/votes.csv")).toMatchObject({ candidates, votes });
});

test("outside a terminal it says that it is a replay, names the next command and ends; again, it keeps the decisions", async () => {
  const cwd = scratch();
  const { code, stdout, stderr } = await cli(["example"], { cwd });
  expect([code, stderr, stdout]).toEqual([
    0,
    expect.stringMatching(/replayed.*One large model/s),
    expect.stringContaining("review --project reqfuse-example"),
  ]);
  const project = await opened(join(cwd, "reqfuse-example"));
  await project.decide({ kind: "accept", candidate: project.queue()[0].id });
  await cli(["example"], { cwd });
  expect(project.status().accepted).toBe(1);
});

test("it leaves someone's own project alone", async () => {
  const folder = scratch({ "system.md": "Mine." });
  await expect(runExample(folder)).rejects.toThrow(/is not part of the example/);
  expect(readFileSync(join(folder, "system.md"), "utf8")).toBe("Mine.");
});
