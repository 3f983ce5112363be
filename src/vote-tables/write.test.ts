import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratch } from "../../test/support/scratch.js";
import { hasShared, shared } from "../../test/support/shared.js";
import { HALLUCINATED, MISSING, NO, UNLABELLED, VALID, YES } from "../domain/votes.js";
import { readVoteTable } from "./read.js";
import { writeRuns, writeVotes } from "./write.js";

const table = {
  candidates: ["8.5#1", "8.5#2", "=1#1"],
  controls: ["8.5", "8.5", "=1"],
  runs: [
    { id: "a, warm", configuration: "warm", model: "a" },
    { id: "b1", configuration: "base", model: "b" },
  ],
  votes: Int8Array.of(YES, NO, MISSING, YES, YES, MISSING),
  labels: Int8Array.of(VALID, HALLUCINATED, UNLABELLED),
};

test("a missing vote or label is an empty cell", () => {
  expect(writeVotes(table)).toBe(
    `candidate,control,label,"a, warm",b1\n8.5#1,8.5,valid,1,0\n8.5#2,8.5,hallucinated,,1\n"'=1#1","'=1",,1,\n`,
  );
});

test("the votes and the runs read back as the same table", async () => {
  const folder = scratch({ "votes.csv": writeVotes(table), "runs.csv": writeRuns(table) });
  expect(await readVoteTable(join(folder, "votes.csv"), { runsFile: join(folder, "runs.csv") })).toMatchObject(table);
});

describe.runIf(hasShared())("the study's table", () => {
  test("is written again as it was published", async () => {
    const [votes, runsFile] = [shared("corpus/ai4i4/votes.csv"), shared("corpus/ai4i4/runs.csv")];
    const study = await readVoteTable(votes, { runsFile });
    const published = (path) => readFileSync(path, "utf8").replaceAll("\r\n", "\n");
    expect(writeVotes(study)).toBe(published(votes));
    expect(writeRuns(study)).toBe(published(runsFile));
  });
});
