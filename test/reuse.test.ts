import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { reuse, run, undoImport } from "../src/index.js";
import { cli } from "./support/cli.js";
import { plausibleAnswer } from "./support/mock-answer.js";
import { draftable, opened } from "./support/projects.js";
import { asksFor, LOCK, withBaseline } from "./support/reuse.js";
import { scratch } from "./support/scratch.js";

const reusedIn = (project) =>
  project
    .queue()
    .filter(({ reused }) => reused)
    .map(({ id }) => project.candidate(id))
    .sort((a, b) => a.source.id.localeCompare(b.source.id));

/** Renames the portal, and finds that the first requirement does not fit. */
function adapting(request) {
  if (!asksFor("adapted")(request)) return undefined;
  const adapted = plausibleAnswer(request).adapted.map((each) =>
    each.entry === 1
      ? { ...each, fits: false, wording: null, reason: "There are no such records." }
      : { ...each, wording: { ...each.wording, text: each.wording.text.replace("portal", "kiosk") } },
  );
  return { answer: { adapted } };
}

it("offers the baseline as it was frozen, with its origin and values, and accepts nothing", async () => {
  const { folder: source, project: first } = await withBaseline();
  await first.decide({ kind: "edit", candidate: "REQ-003", text: "Another rule." });
  const folder = scratch();
  await reuse(source, { project: folder, by: "ana" });
  const project = await opened(folder);
  const offered = reusedIn(project);
  expect(offered.map(({ status, control }) => `${status} ${control}`)).toEqual(["open A", "open B", "open B"]);
  expect(offered[2]).toMatchObject({
    text: "The portal shall lock a clerk out after 5 attempts.",
    template: { text: LOCK },
    source: { system: "Harbour office", baseline: "v1", id: "REQ-003" },
  });
  expect([offered[0].source.inheritedFrom, offered[0].inheritedFrom]).toEqual(["Port cloud", null]);
  expect(project.history().map(({ by, summary }) => `${by}: ${summary}`)).toEqual([
    expect.stringContaining(
      "ana: Set [[lockout threshold]] to 5 attempts (Carried over from Harbour office, baseline v1)",
    ),
  ]);
  expect((await reuse(source, { project: folder })).rows.slice(0, 3).map(({ result }) => result)).toEqual(
    offered.map(({ id }) => `The same as ${id}, so not added`),
  );
  await undoImport({ project: folder });
  expect([project.queue(), project.parameters()]).toEqual([[], []]);
});

it("has a run reword them, and tells drafting of those that fit and of the rejections", async () => {
  const { folder: source } = await withBaseline();
  const { project: folder, options, mock } = await draftable({ handler: adapting });
  await reuse(source, { project: folder, controls: options.controls });
  expect((await run({ ...options, chain: undefined })).problems).toEqual([]);
  const project = await opened(folder);
  const [misfit, , lock] = reusedIn(project);
  expect(misfit).toMatchObject({ status: "open", reused: { fits: false }, validity: 0 });
  expect(lock).toMatchObject({ text: "The kiosk shall lock a clerk out after 5 attempts.", elements: ["E1"] });
  expect(reusedIn(project)[1]).toMatchObject({ title: expect.any(String), verification: "Inspect the configuration." });
  expect([lock.support.cast, misfit.rank]).toEqual([0, project.queue().length]);
  const { prompt } = mock.requests.find(asksFor("more"));
  expect(prompt).toMatch(/<settled>\n[^<]*The kiosk shall lock/);
  expect(prompt).toMatch(/<rejected>\n[^<]*Reason: We never print records/);
  expect(prompt).not.toContain(misfit.text);

  await project.decide({ kind: "accept", candidate: lock.id });
  const { reusedFrom } = project.specification().requirements[0];
  expect(reusedFrom).toEqual({ system: "Harbour office", baseline: "v1", id: "REQ-003" });
  const calls = mock.requests.length;
  await run({ project: folder });
  expect(mock.requests.length).toBe(calls);
});

it("leaves a decided candidate as it is, and drafts nothing while the rewording fails", async () => {
  const { folder: source } = await withBaseline();
  let broken = true;
  const handler = (request) => (broken && asksFor("adapted")(request) ? { status: 400 } : adapting(request));
  const { project: folder, options, mock } = await draftable({ handler });
  await reuse(source, { project: folder });
  const project = await opened(folder);
  await project.decide({ kind: "defer", candidate: reusedIn(project)[2].id });
  const { failures } = await run({ ...options, chain: undefined });
  expect([failures.length, mock.requests.some(asksFor("more"))]).toEqual([1, false]);
  broken = false;
  expect(await run({ project: folder })).toMatchObject({ problems: [], calls: { failed: 0, pending: 0 } });
  expect(reusedIn(project)[2].text).toContain("The portal");
});

it("takes an export, links its values again, and keeps this project's own values and controls", async () => {
  const { folder: source, project: first } = await withBaseline();
  const [frozen, draft] = ["v1.json", "draft.json"].map((name) => join(source, name));
  await first.exportTo(frozen, "json", { baseline: "v1" });
  await first.exportTo(draft, "json");
  const folder = scratch({
    "reqfuse.yaml": "parameters:\n  lockout threshold: 3 attempts\ncontrols: { source: own.csv }\n",
    "own.csv": "id,text\nA,Something else.\nB,Guard {sign-in points}.\n",
  });
  await expect(reuse(draft, { project: folder })).rejects.toThrow("is an export of a draft");
  await reuse(frozen, { project: folder, dryRun: true });
  expect(existsSync(join(folder, "reqfuse.db"))).toBe(false);
  const { rows, notes } = await reuse(frozen, { project: folder });
  expect([rows[0].result, rows[3].result]).toEqual([
    "Candidate GEN#1, under no control (this project does not have A)",
    "This project's value stays: 3 attempts",
  ]);
  expect(notes.join()).toContain("private reasons");
  expect(reusedIn(await opened(folder))[2].text).toContain("after 3 attempts");
});

it("asks which baseline, and refuses the project's own", async () => {
  const { folder: source, project: first } = await withBaseline();
  await first.baseline("v2");
  const folder = join(scratch(), "new");
  await expect(reuse(source, { project: folder })).rejects.toMatchObject({ fields: { choices: ["v2", "v1"] } });
  await expect(reuse(source, { project: source, baseline: "v1" })).rejects.toThrow("own baseline");
  await expect(reuse(scratch(), { project: folder })).rejects.toThrow("to start from");
  const { stdout } = await cli(["reuse", source, "--baseline", "V2", "-p", folder]);
  expect(stdout).toContain("Harbour office, baseline v2: 3 requirements, 1 value, 1 rejection");
  expect((await cli(["queue", "-p", folder])).stdout).toContain("from REQ-003 of Harbour office, baseline v2");
});

it("shows an inheritance until the requirement changes its meaning", async () => {
  const { folder: cwd, project } = await withBaseline();
  await cli(["decide", "REQ-002", "inherit", "Harbour network"], { cwd });
  expect((await cli(["show", "REQ-002"], { cwd })).stdout).toContain("inherited from: Harbour network");
  expect((await project.diff("v1")).changed).toMatchObject([{ id: "REQ-002", fields: [{ field: "inherited from" }] }]);
  for (const format of ["md", "jira", "brief"]) expect(await project.export(format)).toContain("Harbour network");
  expect(await project.export("oscal")).toMatch(/"control-origination",[^}]*"value": "inherited"/);
  await project.decide({ kind: "edit", candidate: "REQ-001", text: "The gateway shall do more." });
  const platforms = project.specification().requirements.map(({ inheritedFrom }) => inheritedFrom);
  expect(platforms).toEqual([undefined, "Harbour network", undefined]);
});

it("starts with the built-in catalogue where the baseline had that", async () => {
  const { project: source, options } = await draftable();
  await run({ ...options, chain: undefined, controls: undefined, viewpoints: ["system"] });
  const first = await opened(source);
  const [{ id, control }] = first.queue();
  await first.decide({ kind: "accept", candidate: id });
  await first.baseline("v1");
  const folder = scratch();
  await reuse(source, { project: folder });
  const project = await opened(folder);
  expect([project.queue()[0].control, project.status().catalogs[0].name]).toEqual([control, "builtin"]);
});
