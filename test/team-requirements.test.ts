import { expect, test } from "vitest";
import { importFiles } from "../src/index.js";
import { opened } from "./support/projects.js";
import { saved } from "./support/saved.js";
import { scratch } from "./support/scratch.js";

const TABLE = `ID,Title,Requirement,Control,Priority,Owner,Verification
SR-1,Lockout,Accounts shall lock.,"8.5a, 8.5b",High,Platform team,Try six times
SR-2,,Doors shall creak.,N/A,P1,,`;

test("all that the team's table says of a requirement reaches the specification, once", async () => {
  const folder = scratch();
  const options = { project: folder, controls: "builtin" };
  await importFiles([saved("team.csv", TABLE)], options);
  const project = await opened(folder);
  const { length } = project.history();
  await importFiles([saved("team.csv", TABLE)], options);
  expect(project.history()).toHaveLength(length);

  await project.decide([
    { kind: "accept", candidate: "8.5a#1" },
    { kind: "accept", candidate: "GEN#1" },
  ]);
  expect(project.specification().requirements).toMatchObject([
    {
      reference: "SR-1",
      title: "Lockout",
      controls: ["8.5a", "8.5b"],
      priority: "high",
      owner: "Platform team",
      verification: "Try six times",
    },
    { reference: "SR-2", priority: null },
  ]);
  expect(JSON.stringify(project.history())).toContain("Noted on GEN#1, for the document: Priority: P1");
});
