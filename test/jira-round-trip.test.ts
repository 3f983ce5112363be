import { writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { importFiles, planImport, undoImport } from "../src/index.js";
import { cli } from "./support/cli.js";
import { jiraExport, jiraRows } from "./support/jira.js";
import { importRows, opened } from "./support/projects.js";
import { scratch } from "./support/scratch.js";

const TEXTS = ["The portal shall log [every] sign-in.", "Backups shall be encrypted.", "Keys shall stay in the safe."];

/** A project with three requirements, and the issues that Jira made of its first export. */
async function filed(texts = TEXTS) {
  const folder = scratch();
  await importRows(folder, [{ run: "r", control: "A", text: "A draft." }]);
  const project = await opened(folder);
  await project.decide(texts.map((text) => ({ kind: "add", control: "A", text })));
  const next = async (options = {}) => jiraRows(await project.export("jira", options));
  const issues = (await next()).map((row, index) => ({ ...row, "Issue Key": `SEC-${index + 1}` }));
  const path = join(folder, "Jira.csv");
  async function bringBack(csv, options = {}) {
    writeFileSync(path, csv);
    const notes = [];
    const { problems } = await importFiles([path], { project: folder, onNote: (note) => notes.push(note), ...options });
    await project.refresh();
    return { problems, notes };
  }
  const keys = () => project.specification().requirements.map(({ issue }) => issue?.key);
  return { folder, path, project, issues, next, bringBack, keys };
}

const keyed = (rows) => rows.map((row) => [row["Issue Key"], row.Summary]);

test.each(["all", "current"])("with %s fields, only what is new or changed is exported again", async (fields) => {
  const { project, issues, next, bringBack } = await filed();
  // Made after the export, and so not in Jira.
  await project.decide({ kind: "edit", candidate: "REQ-002", verification: "Restore one." });
  const { problems } = await bringBack(jiraExport(issues.with(0, { ...issues[0], Status: "Done" }), fields));
  expect(problems).toEqual([]);
  expect(project.candidate("REQ-001").issue).toEqual({ key: "SEC-1", status: "Done", resolution: null });
  expect(project.specification().requirements[0]).toMatchObject({ verificationStatus: "unverified" });

  await project.decide([
    { kind: "add", control: "A", text: "Doors shall lock." },
    { kind: "retire", candidate: "REQ-003", reason: "The safe is gone." },
    { kind: "set", candidate: "REQ-001", implementation: "implemented" },
  ]);
  const update = await next();
  expect(keyed(update)).toEqual([
    ["SEC-2", "REQ-002: Backups shall be encrypted. (v2)"],
    ["", "REQ-004: Doors shall lock."],
    ["SEC-3", "REQ-003 (retired): Keys shall stay in the safe."],
  ]);
  expect(update[2].Description).toContain("The safe is gone.");

  await bringBack(jiraExport(update.with(1, { ...update[1], "Issue Key": "SEC-4" }), fields));
  expect(await next()).toEqual([]);
  expect((await next({ all: true })).map((row) => row["Issue Key"])).toEqual(["SEC-1", "SEC-2", "SEC-4", "SEC-3"]);
});

test("a requirement with no issue yet has the same Issue Id in every export, so that Jira files it once", async () => {
  const [{ project, issues, next, bringBack }, other] = [await filed(), await filed()];
  const idsOf = (rows) => rows.map((row) => row["Issue Id"]);
  await project.decide({ kind: "edit", candidate: "REQ-002", text: "Backups shall be encrypted and signed." });
  expect(idsOf(await next())).toEqual(idsOf(issues));
  expect(new Set(idsOf([...issues, ...other.issues]).filter((id) => /^\d+$/.test(id))).size).toBe(6);

  await bringBack(jiraExport(issues.slice(0, 2)));
  expect(idsOf(await next())).toEqual(["", issues[2]["Issue Id"]]);
  // With both keys and ids, reqfuse's own file must still not be taken for Jira's.
  const { revision } = project;
  await bringBack(await project.export("jira"));
  expect(
    project
      .history()
      .slice(revision)
      .map(({ kind }) => kind),
  ).not.toContain("link-issue");
});

test.each(["all", "current"])("with %s fields, an update that Jira has not had stays due", async (fields) => {
  const { project, issues, next, bringBack } = await filed();
  await bringBack(jiraExport(issues, fields));
  await project.decide({ kind: "set", candidate: "REQ-001", owner: "Ops" });
  const { revision } = project;
  await bringBack(jiraExport(issues, fields));
  expect(project.revision).toBe(revision);
  expect((await next()).map((row) => row["Issue Key"])).toEqual(["SEC-1"]);
});

test.each(["all", "current"])("with %s fields, every row is applied or reported", async (fields) => {
  const { folder, path, issues, bringBack, keys } = await filed();
  const [foreign] = (await filed(["The crane shall stop."])).issues;
  const rows = [
    { ...issues[0], "Issue Key": "SEC-10" },
    { ...foreign, "Issue Key": "CRANE-1" },
    ...issues,
    { Summary: "Fix the logo", "Issue Key": "WEB-7" },
    { ...issues[1], "Issue Key": "" },
  ];
  const { problems, notes } = await bringBack(jiraExport(rows, fields));
  expect(keys()).toEqual(["SEC-1", "SEC-2", "SEC-3"]);
  expect(problems.join()).toContain("SEC-10. REQ-001 already has the issue SEC-1");
  for (const left of ["CRANE-1", "WEB-7", "row 8"]) expect([...problems, ...notes].join()).toContain(left);
  const plan = await planImport([path], { project: folder });
  expect(plan.files[0].rows.map(({ result }) => result.startsWith("Left out"))).toEqual(
    [1, 1, 0, 0, 0, 1, 1].map(Boolean),
  );
});

test("an issue is followed when it is renamed or moved, and an import can be undone", async () => {
  const { folder, project, issues, next, bringBack, keys } = await filed();
  await bringBack(jiraExport(issues.map((issue) => ({ ...issue, Summary: "Renamed" }))));
  expect(await next()).toEqual([]);
  await bringBack(jiraExport([{ ...issues[1], Summary: "Renamed", Status: "Done" }], "current"));
  expect(project.candidate("REQ-002").issue.status).toBe("Done");
  await bringBack(jiraExport([{ ...issues[0], "Issue Key": "OPS-1" }]));
  expect(keys()).toEqual(["OPS-1", "SEC-2", "SEC-3"]);
  await undoImport({ project: folder });
  await project.refresh();
  expect(keys()).toEqual(["SEC-1", "SEC-2", "SEC-3"]);
});

test("headers in German are known, and others can be named", async () => {
  const { issues, bringBack, keys, project } = await filed();
  const csv = (header, issue) =>
    Papa.unparse([header, [issue.Summary, issue["Issue Key"], "Offen", issue.Description]], { delimiter: ";" });
  await bringBack(csv(["Zusammenfassung", "Vorgangsschlüssel", "Status", "Beschreibung"], issues[0]));
  const finnish = csv(["Yhteenveto", "Avain", "Tila", "Kuvaus"], issues[1]);
  await expect(bringBack(finnish)).rejects.toThrow(/needs a header row with "key"/);
  await bringBack(finnish, { columns: { key: "Avain", status: "Tila" } });
  expect(keys()).toEqual(["SEC-1", "SEC-2", undefined]);
  expect(project.candidate("REQ-002").issue.status).toBe("Offen");
});

test("the file written for Jira is not taken for Jira's answer", async () => {
  const { project, issues, next, bringBack } = await filed();
  await bringBack(jiraExport(issues));
  await project.decide({ kind: "edit", candidate: "REQ-001", text: "The portal shall log nothing." });
  await bringBack(await project.export("jira"));
  expect(await next()).toHaveLength(1);
});

test("a baseline is exported with today's keys, and an undone acceptance retires its issue", async () => {
  const { project, issues, next, bringBack } = await filed();
  await project.baseline("1.0");
  await project.decide({ kind: "add", control: "A", text: "Doors shall lock." });
  await bringBack(jiraExport([...issues, { ...(await next())[3], "Issue Key": "SEC-4" }]));
  expect(await next({ baseline: "1.0" })).toEqual([]);
  await project.decide({ kind: "undo", subject: "REQ-004" });
  expect(keyed(await next())).toEqual([["SEC-4", "REQ-004 (retired): Doors shall lock."]]);
});

test("the CLI links by hand, shows the issue, and exports all", async () => {
  const { folder, issues } = await filed();
  const run = (...args) => cli(args, { cwd: folder });
  writeFileSync(join(folder, "issues.csv"), jiraExport(issues));
  expect(await run("import", "issues.csv")).toMatchObject({
    stderr: expect.stringContaining("linked 3 issues"),
    stdout: expect.not.stringMatching(/score|Next:/),
  });
  expect((await run("decide", "REQ-001", "link-issue", "SEC-2")).stderr).toContain("SEC-2 is the issue of REQ-002");
  await run("decide", "REQ-001", "link-issue", "sec-9");
  await run("decide", "REQ-002", "unlink-issue");
  expect((await run("show", "REQ-003")).stdout).toContain("SEC-3: To Do");
  const keysIn = async (...flags) =>
    jiraRows((await run("export", "--format", "jira", ...flags)).stdout).map((row) => row["Issue Key"]);
  expect(await keysIn()).toEqual(["SEC-9", ""]);
  expect(await keysIn("--all")).toEqual(["SEC-9", "", "SEC-3"]);
});
