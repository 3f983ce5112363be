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
