import { expect, test } from "vitest";
import { cli } from "./support/cli.js";
import { importRows, opened } from "./support/projects.js";
import { scratch } from "./support/scratch.js";

const AGENT = { by: "coder", actor: { kind: "agent" } };
const NEW = { type: "requirement", control: "B", text: "Doors shall lock within 5 seconds." };
const REWORDING = { type: "rewording", requirement: "REQ-001", text: "The portal shall log every failed sign-in." };
const EVIDENCE = { type: "evidence", requirement: "REQ-001", result: "passed", test: "logs sign-ins" };

async function reviewed() {
  const folder = scratch();
  const drafts = [
    ["r1", "A", "The portal shall log every sign-in."],
    ["r2", "A", "The portal shall log every sign-in."],
    ["r1", "A", "Backups shall be encrypted."],
    ["r2", "B", "Keys shall stay in the safe."],
    ["r1", "B", "Cranes shall be blue."],
  ];
  await importRows(
    folder,
    drafts.map(([run, control, text]) => ({ run, control, text, model: `model of ${run}` })),
  );
  const project = await opened(folder);
  const idOf = (word) => project.queue().find(({ text }) => text.includes(word)).id;
  await project.decide(
    [
      { kind: "accept", candidate: idOf("portal") },
      { kind: "reject", candidate: idOf("Cranes") },
    ],
    { by: "ana" },
  );
  const suggest = (change) => project.decide({ kind: "suggest", change }, AGENT);
  const statuses = () => project.suggestions().map(({ status }) => status);
  return { folder, project, suggest, statuses };
}

test("suggestions change no export, check, coverage or queue", async () => {
  const { project, suggest } = await reviewed();
  const everything = async () => [
    await project.export("json"),
    await project.check({ verified: "all" }),
    project.status().controls,
    project.queue(),
  ];
  const before = await everything();
  for (const fields of [NEW, REWORDING, EVIDENCE]) await suggest(fields);
  expect(await everything()).toEqual(before);
  expect(project.history().at(-1).summary).toBe("An agent suggested evidence for REQ-001 (S3)");
});

test("an agent can only suggest, and a person cannot", async () => {
  const { project, suggest } = await reviewed();
  await suggest(NEW);
  for (const request of [
    { kind: "take", suggestion: "S1" },
    { kind: "undo" },
    { kind: "reopen", candidate: "REQ-001" },
  ])
    await expect(project.decide(request, AGENT)).rejects.toThrow("Only a person can decide");
  await expect(project.decide({ kind: "suggest", change: REWORDING })).rejects.toThrow("Only an agent");
});

test("what is taken is the person's, names the agent, and is undone as one", async () => {
  const { project, suggest, statuses } = await reviewed();
  for (const fields of [NEW, EVIDENCE, REWORDING]) await suggest(fields);
  const take = (suggestion, own = {}) => project.decide({ kind: "take", suggestion, ...own }, { by: "bo" });
  await take("S1", { title: "Locks" });
  await take("s2");
  expect(project.specification().requirements).toMatchObject([
    { verificationStatus: "verified", evidence: [{ by: "bo" }] },
    { text: NEW.text, title: "Locks", controls: ["B"], acceptedBy: "bo" },
  ]);
  await take("S3");
  expect(project.specification().requirements[0]).toMatchObject({ text: REWORDING.text, acceptedBy: "bo" });
  expect(project.history().at(-1).summary).toContain("suggested by the agent coder as S3");
  await expect(take("S3")).rejects.toThrow("already been taken by bo");
  await project.decide({ kind: "undo", subject: "REQ-001" });
  expect(statuses()).toEqual(["taken", "taken", "waiting"]);
});

test("taking and dismissing teach the ranking nothing", async () => {
  const { project, suggest } = await reviewed();
  const learned = async () => [
    await project.export("weights"),
    project.queue({ status: ["open"] }).map(({ id, score }) => [id, score]),
  ];
  const before = await learned();
  for (const fields of [NEW, EVIDENCE, REWORDING, { ...NEW, text: "Backups shall be encrypted." }])
    await suggest(fields);
  await project.decide([
    ...["S1", "S2", "S3"].map((suggestion) => ({ kind: "take", suggestion })),
    { kind: "dismiss", suggestion: "S4" },
  ]);
  expect(await learned()).toEqual(before);
});

test("a suggestion is in the way of no decision or undo, and is outdated by a rewording", async () => {
  const { project, suggest, statuses } = await reviewed();
  const seen = project.revision;
  for (const fields of [REWORDING, EVIDENCE]) await suggest(fields);
  await project.decide({ kind: "edit", candidate: "REQ-001", text: "The portal shall log sign-outs." }, { seen });
  for (const suggestion of ["S1", "S2"])
    await expect(project.decide({ kind: "take", suggestion })).rejects.toThrow("has changed since");
  await suggest(NEW);
  await project.decide({ kind: "undo" });
  expect(statuses()).toEqual(["waiting", "waiting", "waiting"]);
  expect(project.suggestions().map(({ outdated }) => outdated)).toEqual([false, false, false]);
});

test("an agent cannot repeat itself, or pile up more than a hundred", async () => {
  const { project, suggest } = await reviewed();
  await suggest(NEW);
  await expect(suggest(NEW)).rejects.toThrow("S1, which is waiting");
  await project.decide({ kind: "dismiss", suggestion: "S1" });
  await expect(suggest(NEW)).rejects.toThrow("S1, which is dismissed");
  await expect(suggest({ ...NEW, text: "x".repeat(2001) })).rejects.toThrow("2,000");
  await project.decide(
    Array.from({ length: 100 }, (_, n) => ({ kind: "suggest", change: { ...NEW, text: `Rule ${n}.` } })),
    AGENT,
  );
  await expect(suggest(EVIDENCE)).rejects.toMatchObject({ code: "limit" });
});

test("the CLI shows a rewording as a diff, and settles it", async () => {
  const { folder, project, statuses } = await reviewed();
  const run = async (...args) => (await cli(args, { cwd: folder })).stdout;
  await run("decide", "REQ-001", "suggest", "--text", REWORDING.text, "--by", "coder");
  await run("decide", "GEN", "suggest", "--text", NEW.text);
  expect(await run("suggestions")).toMatch(
    /S1 +The agent coder suggests a rewording of REQ-001.*\n.*every \W+failed\W+sign-in/,
  );
  expect(await run("status")).toContain("2 suggestions from agents");
  await run("decide", "S1", "take");
  await run("decide", "S2", "dismiss", "--reason", "No doors.");
  await project.refresh();
  expect(statuses()).toEqual(["taken", "dismissed"]);
});
