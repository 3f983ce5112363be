import { writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { readSheet } from "read-excel-file/node";
import { describe, expect, test } from "vitest";
import { UNLABELLED } from "../src/domain/votes.js";
import { check, importFiles, purge, run } from "../src/index.js";
import { describeUnsettled } from "../src/review/describe-baseline.js";
import { outstandingFacts } from "../src/specification/outstanding.js";
import { modelled } from "./support/modelled.js";
import { draftable, opened, SYSTEM } from "./support/projects.js";
import { specified, TEXTS } from "./support/specified.js";

const RISK = { kind: "accept-risk", reason: "The link is private.", owner: "Operations", reviewBy: "2999-01-01" };
const kindsOf = (problems) => problems.map(({ kind, subject }) => `${kind} ${subject}`);

describe("a baseline", () => {
  test("lists for its approver all that its document calls outstanding, as the status did beforehand", async () => {
    const { project } = await modelled();
    await project.decide({ ...RISK, subject: "T1", reviewBy: "2020-01-01" });
    const { unsettled } = project.status();
    const made = await project.baseline("1.0");
    expect([made.unsettled, unsettled.questions.length, unsettled.overdue.length]).toEqual([unsettled, 1, 1]);
    expect(describeUnsettled(made.unsettled)).toHaveLength(
      Object.keys(outstandingFacts(project.specification({ baseline: "1.0" }))).length,
    );
  });

  test("exports the same after any change, and gains only its approvals", async () => {
    const { project, decide, folder } = await specified();
    const made = await project.baseline("1.0", { by: "ana", summary: "First issue" });
    expect(made).toMatchObject({
      author: "ana",
      counts: { requirements: 3, added: 3 },
      unsettled: { uncovered: ["D"], unread: 1 },
    });
    const exported = (of = project) =>
      Promise.all(["md", "json", "oscal", "docx"].map((format) => of.export(format, { baseline: "1.0" })));
    const before = await exported();
    await decide([{ kind: "undo" }, { kind: "accept", candidate: "D#1" }]);
    await project.baseline("2.0");
    expect(await exported(await opened(folder))).toEqual(before);

    const frozen = project.specification({ baseline: "1.0" });
    const approve = () => project.approve("1.0", { by: "bo", role: "Security lead" });
    await approve();
    await expect(approve()).rejects.toThrow("bo has already approved baseline 1.0 as Security lead.");
    const baseline = { ...made, approvals: [{ name: "bo", role: "Security lead", at: expect.any(String) }] };
    expect(project.specification({ baseline: "1.0" })).toEqual({ ...frozen, baseline, revisions: [baseline] });
    expect(project.specification().retired).toMatchObject(
      [1, 2, 3].map((n) => ({ id: `REQ-00${n}`, reason: "Its acceptance was undone." })),
    );
  });

  test("refuses a name that is taken or unknown, and formats that it does not hold", async () => {
    const { project } = await specified();
    await project.baseline("V1");
    await project.baseline("V2");
    await expect(project.baseline(" v1 ")).rejects.toMatchObject({ code: "conflict" });
    await expect(project.baseline(" ")).rejects.toThrow("must not be empty");
    await expect(project.approve("v3", { role: "Lead" })).rejects.toMatchObject({ code: "not-found" });
    await expect(project.export("votes", { baseline: "v1" })).rejects.toThrow("cannot be exported from a baseline");
    await expect(project.diff("v2", "v1")).rejects.toThrow("older baseline first");
  });

  test("is compared word by word, with who and why", async () => {
    const { project, decide } = await specified();
    await project.baseline("1.0");
    await decide(
      {
        kind: "edit",
        candidate: "REQ-001",
        text: "The portal shall log every failed sign-in.",
        reason: "Too much noise.",
      },
      "bo",
    );
    await decide({ kind: "set", candidate: "REQ-001", owner: "Portal team" }, "cy");
    await decide([{ kind: "edit", candidate: "REQ-001", title: "A slip" }], "di");
    await decide({ kind: "undo" }, "di");
    await decide({ kind: "parameter", name: "retention", value: "60 days", reason: "A new law." }, "bo");
    await decide({ kind: "retire", candidate: "REQ-003", reason: "Accounts moved to the directory." }, "cy");
    await decide({ kind: "accept", candidate: "D#1", reason: "An aside." });
    const present = await project.diff("1.0");
    expect(present).toMatchObject({
      added: [{ id: "REQ-004", decisions: [{ by: "ana", reason: null, privateReason: "An aside." }] }],
      changed: [
        {
          id: "REQ-001",
          fields: [{ field: "text" }, { field: "owner", after: "Portal team" }],
          decisions: [{ by: "bo", reason: "Too much noise." }, { by: "cy" }],
        },
        {
          id: "REQ-002",
          fields: [{ field: "text" }, { field: "parameter retention" }],
          decisions: [{ by: "bo", reason: "A new law." }],
        },
      ],
      retired: [
        { id: "REQ-003", text: TEXTS[2], decisions: [{ by: "cy", reason: "Accounts moved to the directory." }] },
      ],
      controls: [
        { id: "C", before: "covered", after: "open" },
        { id: "D", before: "open", after: "covered" },
      ],
    });
    expect(present.changed[0].fields[0].diff.filter(({ change }) => change !== "same")).toEqual([
      { text: "failed ", change: "added" },
    ]);

    expect((await project.baseline("2.0")).counts).toEqual({ requirements: 3, added: 1, changed: 2, retired: 1 });
    await decide({ kind: "undo", subject: "REQ-004" }, "di");
    expect({ ...(await project.diff("1.0", "2.0")), to: null }).toEqual(present);
    expect((await project.diff("2.0")).retired).toMatchObject([
      { id: "REQ-004", decisions: [{ by: "di", action: "Undid: Accepted" }] },
    ]);
  });

  test("credits a requirement with its own decisions only, and says what was merged into it", async () => {
    const { project, decide } = await specified();
    await project.baseline("1");
    await decide({ kind: "edit", candidate: "REQ-003", text: "The portal shall disable idle accounts." }, "bo");
    await decide({ kind: "edit", candidate: "REQ-001", text: "The portal shall log every attempt." });
    await decide({ kind: "merge", candidate: "REQ-003", other: "REQ-001" });
    const { changed, retired } = await project.diff("1");
    const told = ([{ id, decisions }]) => [id, ...decisions.map(({ by, action }) => `${by}: ${action}`)];
    expect(told(changed)).toEqual(["REQ-003", "bo: Edited", "ana: Merged REQ-001 into REQ-003"]);
    expect(told(retired)).toEqual(["REQ-001", "ana: Edited", "ana: Merged REQ-001 into REQ-003"]);
  });

  test("holds an export to it, by name or as a file, whatever evidence comes", async () => {
    const { project, decide, folder } = await specified();
    await decide({ kind: "accept", candidate: "D#1" });
    await project.baseline("1.0");
    const [frozen, present] = [join(folder, "1.0.json"), join(folder, "now.json")];
    await project.exportTo(frozen, "json", { baseline: "1.0" });
    const problems = async () => {
      await project.exportTo(present, "json");
      return Promise.all(
        ["1.0", frozen].map(async (baseline) => kindsOf(await check(present, { project: folder, baseline }))),
      );
    };
    await decide({ kind: "evidence", candidate: "REQ-001", result: "passed", test: "logs" });
    expect(await problems()).toEqual([[], []]);
    await decide({ kind: "set", candidate: "REQ-001", priority: "low" });
    expect(await problems()).toEqual([["differs-from-baseline REQ-001"], ["differs-from-baseline REQ-001"]]);
  });

  test("loses purged text, says so, and keeps its requirements", async () => {
    const { project: folder, options, write } = await draftable();
    await run(options);
    const project = await opened(folder);
    await project.decide({ kind: "accept", candidate: project.queue()[0].id });
    await project.baseline("1.0");
    const [before] = project.specification({ baseline: "1.0" }).requirements;
    expect(before.passages[0].text).toContain("Clerks use the portal");
    write(
      "system.md",
      "# Harbour office\n\nThe office has closed, and keeps only an archive of paper files in its cellar.\n",
    );
    expect((await purge({ project: folder, files: ["system.md"] })).remains.join()).toContain(
      "Baselines lose the text too (1.0)",
    );
    expect(await project.export("json", { baseline: "1.0" })).not.toContain("Clerks use the portal");
    expect(project.specification({ baseline: "1.0" }).requirements).toMatchObject([{ text: before.text }]);
  });

  test("loses purged text in its system model too, and keeps the kinds of its elements", async () => {
    const quotation = "The vault under quay seven opens with a spoken phrase";
    const { folder, project, options, model } = await modelled();
    model.questions = [`${quotation}: who knows it?`];
    model.elements[2].kind = "outside party";
    const system = join(folder, "system.md");
    writeFileSync(system, `${SYSTEM}\n# Vault\n\n${quotation}.\n\nOutside party\n`);
    await run({ ...options, chain: undefined, redraft: true });
    await project.refresh();
    await project.baseline("1.0");
    const frozen = () => project.specification({ baseline: "1.0" }).systemModel;
    expect(JSON.stringify(frozen())).toContain(quotation);
    writeFileSync(system, SYSTEM);
    await purge({ project: folder, files: ["system.md"] });
    expect(JSON.stringify(frozen())).not.toContain("quay seven");
    expect(frozen().elements.map(({ kind }) => kind)).toContain("outside party");
  });
});

test("private notes, and the reasons for accepting and rejecting, are in no export", async () => {
  const { project, decide } = await specified();
  await decide([
    { kind: "accept", candidate: "D#1", reason: "PRIVATE" },
    { kind: "note", candidate: "REQ-001", text: "PRIVATE" },
    { kind: "note", candidate: "REQ-001", text: "For all.", inDocument: true },
    { kind: "reject", candidate: "REQ-002", reason: "PRIVATE" },
    { kind: "duplicate-of", candidate: "REQ-003", other: "REQ-001", reason: "PRIVATE" },
  ]);
  const specification = project.specification();
  // Every format for others is written from this alone.
  expect(JSON.stringify(specification)).not.toContain("PRIVATE");
  expect(specification.requirements[0].notes).toEqual(["For all."]);
  expect(specification.retired).toMatchObject([
    { id: "REQ-002", by: "ana", reason: "Rejected on review." },
    { id: "REQ-003", replacedBy: "REQ-001" },
  ]);
  await decide({ kind: "retire", candidate: "REQ-002", reason: "Backups have ended." });
  expect(project.specification().retired[0].reason).toBe("Backups have ended.");
  await decide({ kind: "accept", candidate: "REQ-002" });
  expect(project.specification().retired).toHaveLength(1);
});

describe("an accepted risk", () => {
  test("takes a candidate off the queue, accounts for its control until it is overdue, and teaches nothing", async () => {
    const { project, decide } = await specified();
    await decide({ ...RISK, subject: "D#1" });
    const { candidates, labels } = project.voteTable();
    expect(labels[candidates.indexOf("D#1")]).toBe(UNLABELLED);
    expect(project.specification()).toMatchObject({
      risks: [{ on: "candidate", id: "D#1", controls: ["D"], owner: "Operations", by: "ana" }],
      review: { rejected: 0, riskAccepted: 1, unread: 0 },
    });
    expect(project.status().controls.at(-1)).toMatchObject({ coverage: "risk-accepted", reason: RISK.reason });
    expect(await project.check()).toEqual([]);
    await decide({ ...RISK, subject: "D#1", reviewBy: "2020-01-01" });
    expect(kindsOf(await project.check())).toEqual(["overdue-risk D#1"]);
    await decide({ kind: "close-risk", subject: "D#1" });
    expect(kindsOf(await project.check())).toEqual(["unaccounted-control D"]);
    await expect(decide({ ...RISK, subject: "D#1", reviewBy: "2030-02-30" })).rejects.toThrow("must be a day");
  });

  test("excuses a requirement from evidence, until its meaning changes", async () => {
    const { project, decide } = await specified();
    const demanded = async () =>
      kindsOf(await project.check({ verified: "all" })).includes("unverified-requirement REQ-001");
    await decide({ ...RISK, subject: "REQ-001" });
    expect([project.candidate("REQ-001").status, await demanded()]).toEqual(["accepted", false]);
    await decide({ kind: "edit", candidate: "REQ-001", text: "The portal shall log every request." });
    expect([project.specification().risks, await demanded()]).toEqual([[], true]);
  });
});

test("a threat takes a risk, and a model's severity stands in for a priority under the model's name", async () => {
  const { project: folder, options } = await draftable();
  await run({ ...options, chain: undefined });
  const project = await opened(folder);
  const [{ id, severity }] = project.queue();
  await project.decide([
    { kind: "accept", candidate: id },
    { ...RISK, subject: "t1" },
  ]);
  expect(project.specification()).toMatchObject({
    risks: [{ on: "threat", id: "T1", text: "Stolen session" }],
    requirements: [{ priority: severity, prioritySetBy: null, priorityReason: { source: "model" } }],
  });
  await project.decide({ kind: "set", candidate: id, priority: "low" }, { by: "bo" });
  expect(project.specification().requirements).toMatchObject([
    { priority: "low", prioritySetBy: "bo", priorityReason: null },
  ]);
});

test("a doubtful wording fails the check until a person lets that wording stand", async () => {
  const { project, decide } = await specified();
  const doubted = () => project.status().unsettled.unclear;
  await decide({ kind: "accept", candidate: "D#1", text: "The gateway shall use adequate keys." });
  expect(kindsOf(await project.check())).toEqual(["doubtful-wording REQ-004"]);
  await decide({ kind: "keep-wording", candidate: "REQ-004" });
  expect([doubted(), await project.check()]).toEqual([[], []]);
  await decide({ kind: "edit", candidate: "REQ-004", text: "The gateway shall use adequate keys, etc." });
  expect(doubted()).toEqual(["REQ-004"]);
});

test("a model's split needs consent, is paid for once, and changes nothing until it is decided", async () => {
  const { project, decide, folder, requirement } = await specified();
  const { mock } = await draftable();
  const text = "The portal shall log every sign-in and shall promptly report each failure.";
  await decide([
    { kind: "edit", candidate: "REQ-001", text },
    { kind: "set", candidate: "REQ-001", owner: "Portal team" },
  ]);
  writeFileSync(join(folder, "reqfuse.yaml"), `models: ["${mock.spec()}"]\n`);
  await expect(project.proposeRewording("REQ-001")).rejects.toMatchObject({ fields: { setting: "trust" } });
  expect(mock.requests).toHaveLength(0);

  const proposal = await project.proposeRewording("REQ-001", { trust: true });
  expect(await project.proposeRewording("REQ-001")).toEqual(proposal);
  expect([mock.requests.length, project.status().spending.replies, requirement("REQ-001").text]).toEqual([1, 1, text]);
  await decide(proposal.requests);
  expect(requirement("REQ-001").text).toBe(TEXTS[0]);
  expect(requirement("REQ-004")).toMatchObject({ controls: ["A"], owner: "Portal team", blanks: ["delay"] });
  await expect(decide(proposal.requests)).rejects.toMatchObject({ code: "conflict" });
});

test("comments on requirements come back once, as private notes that change no wording", async () => {
  const { project, decide, folder, requirement } = await specified();
  const sheet = await readSheet(Buffer.from(await project.export("comments")));
  const row = (id: string) => sheet.find(([first]) => first === id);
  row("REQ-001").splice(1, 3, "The portal shall log nothing.", "", "bo");
  row("REQ-003").splice(2, 2, "Why 90?", "bo");
  await decide({ kind: "edit", candidate: "REQ-003", text: "The portal shall disable an account after 60 idle days." });
  writeFileSync(join(folder, "back.csv"), Papa.unparse(sheet));
  for (const _ of [1, 2])
    expect((await importFiles([join(folder, "back.csv")], { project: folder })).problems).toEqual([]);
  expect(project.candidate("REQ-001").notes).toMatchObject([
    { by: "bo", text: "Suggests the wording: The portal shall log nothing." },
  ]);
  expect(project.candidate("REQ-003").notes).toMatchObject([{ text: "On an earlier wording: Why 90?" }]);
  expect(requirement("REQ-001")).toMatchObject({ text: TEXTS[0], notes: [] });
});
