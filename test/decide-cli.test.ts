import { basename } from "node:path";
import { expect, test } from "vitest";
import { cli, cliJson } from "./support/cli.js";
import { sheetsIn } from "./support/exported.js";
import { importRows, opened } from "./support/projects.js";
import { scratch } from "./support/scratch.js";

async function imported() {
  const cwd = scratch();
  await importRows(cwd, [
    { run: "r", control: "A", text: "Keep logs for [[period]]." },
    { run: "r", control: "B", text: "Erase data after [[period]]." },
    { run: "r", control: "C", outcome: "not-applicable", reason: "No radio." },
  ]);
  const decide = async (...words) => (await cli(["decide", ...words], { cwd })).stdout;
  return { cwd, decide, project: await opened(cwd) };
}

test("a parameter lists what it changes, and a dry run changes nothing", async () => {
  const { cwd, decide, project } = await imported();
  await project.decide({ kind: "accept", candidate: "A#1" });
  const listed = await decide("period", "parameter", "--text", "1 year", "--dry-run");
  expect(listed).toMatch(/REQ-001 \(A#1\).*Keep logs for 1 year.*B#1.*Erase data after 1 year/s);
  expect(project.revision).toBe(1);
  await decide("period", "parameter", "--text", "30 days", "--only", "B#1", "--rename", "erasure delay");
  expect(await cliJson(["parameters"], { cwd })).toMatchObject([
    { name: "erasure delay", value: "30 days", uses: [{ candidate: "B#1" }] },
    { name: "period", value: null, uses: [{ requirement: "REQ-001" }] },
  ]);
});

test("a requirement is answered for by its id, and undo goes by the name given", async () => {
  const { decide, project } = await imported();
  await decide("A", "add", "--text", "Mine.", "--title", "A title", "--by", "Ann");
  expect(project.candidate("REQ-001").title).toBe("A title");
  expect(await decide("REQ-001", "reject", "--reason", "Already covered", "--by", "Ann")).toBe(
    "Rejected REQ-001 (A#2) as already covered\n",
  );
  await project.decide({ kind: "accept", candidate: "B#1" }, { by: "Bob" });
  await decide("last", "undo", "--by", "Ann");
  expect(project.status().accepted).toBe(2);
  await decide("last", "redo");
  expect(project.status().accepted).toBe(1);
});

test("a control that a person ruled applicable is included in the Statement of Applicability", async () => {
  const { project } = await imported();
  expect(project.status().unsettled).toMatchObject({ uncovered: ["A", "B"], unconfirmed: ["C"], unread: 2 });
  await project.decide({ kind: "applicable", control: "C" }, { by: "Ann" });
  const rows = (await sheetsIn(Buffer.from(await project.export("xlsx"))))["Statement of Applicability"];
  expect(JSON.stringify(rows.at(-1))).toMatch(/"Yes".*Ann ruled that it applies/);
});

test("candidates and controls are assigned, and a comment reaches no export", async () => {
  const { decide, project } = await imported();
  await decide("A#1", "assign", "Ann");
  await decide("A", "assign", "Bo");
  await decide("A#1", "accept");
  await decide("REQ-001", "comment", "--text", "Ask the vendor.");
  expect(project.discussion("REQ-001")).toMatchObject({
    assignments: [
      { on: "candidate", subject: "A#1", to: "Ann" },
      { on: "control", subject: "A", to: "Bo" },
    ],
    comments: [{ text: "Ask the vendor." }],
  });
  await decide("REQ-001", "assign", "none");
  expect(project.assignments()).toMatchObject([{ to: "Bo" }]);
  await project.baseline("1.0");
  expect(await project.export("json")).not.toContain("vendor");
});

test.each([
  [["A", "add", "--text", "Mine.", "--priority", "high"], '"add" does not take --priority. Use "set" for that'],
  [["A#1", "reopen", "--same-meaning"], '"reopen" does not take --same-meaning.'],
  [["A#1", "accept-risk", "--reason=r", "--owner=o", "--review-by=31/12/2030"], "--review-by must be a day"],
  [["A#1", "accept", "--text", "\u200b \u00ad"], "--text must not be empty"],
  [["a#1", "accept"], "Did you mean A#1?"],
  [["A", "accept"], "That is a control, whose candidates have ids such as A#1."],
  [["a#1", "not-applicable"], "Did you mean A?"],
])("decide %j is refused in the words that were typed", async (words, message) => {
  const { cwd, project } = await imported();
  expect(await cli(["decide", ...words], { cwd })).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect(project.revision).toBe(0);
});

test("a pasted title is one line", async () => {
  const { project } = await imported();
  await project.decide({ kind: "accept", candidate: "A#1", title: "Keep\r\n logs" });
  expect(project.candidate("A#1").title).toBe("Keep logs");
});

test("a review day that has passed is pointed out", async () => {
  const { cwd } = await imported();
  const said = async (day) =>
    (await cli(["decide", "A#1", "accept-risk", "--reason=r", "--owner=o", "--review-by", day], { cwd })).stderr;
  expect(await said("2020-01-01")).toContain("overdue already");
  expect(await said("2999-01-01")).toBe("");
});

test("an approval is undone by its baseline's name", async () => {
  const { decide, project } = await imported();
  await project.baseline("1.0");
  await decide("1.0", "approve", "--role", "Lead");
  expect(await decide("1.0", "undo")).toContain("Undid decision 1");
  expect(project.baselines()[0].approvals).toEqual([]);
});

test("reopening an open candidate is refused, and logs nothing", async () => {
  const { cwd, project } = await imported();
  expect((await cli(["decide", "A#1", "reopen"], { cwd })).stderr).toContain("A#1 is already open.");
  await project.refresh();
  expect(project.history()).toEqual([]);
});

test("the counts tell retired from rejected, and say which undecided candidates need no reading", async () => {
  const { cwd, project } = await imported();
  await project.decide([
    { kind: "add", control: "A", text: "Mine." },
    { kind: "retire", candidate: "REQ-001", reason: "Gone." },
    { kind: "not-applicable", control: "B", reason: "No data." },
  ]);
  expect((await cli(["status"], { cwd })).stdout).toMatch(/3: 1 retired, 2 open\n +1 to read, and 1 for excluded/);
  expect(await project.export("md")).toMatch(/1 of 3 candidates unread.*Not counted: 1 undecided candidate for/);
});

test("an export to an unknown extension lists the formats, and a missing project is named in full", async () => {
  const { cwd } = await imported();
  expect((await cli(["export", "--out", "a.pdf"], { cwd })).stderr).toMatch(/docx.*print the html/);
  const empty = scratch();
  expect((await cli(["status"], { cwd: empty })).stderr).toContain(`${basename(empty)}. A run`);
});

test("choices are taken in any letter case, and a requirement's id with or without its zeros", async () => {
  const { cwd, decide, project } = await imported();
  await decide("A#1", "Accept");
  await decide("req-1", "SET", "--priority", "High");
  expect(project.candidate("REQ-1")).toMatchObject({ requirement: "REQ-001", priority: "high" });
  expect(await cliJson(["queue", "--status", "Open", "ACCEPTED"], { cwd })).toHaveLength(2);
  expect((await cli(["queue", "--severity", "Dire"], { cwd })).stderr).toMatch(/'Dire'.*critical, high/);
});
