// Makes the project that test/formats keeps of a released format, with every kind of decision and record.
// usage: npx tsx scripts/freeze-format.ts test/formats/N
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createCanvas } from "@napi-rs/canvas";
import { type DecisionRequest, importFiles, openProject, type RunOptions, run } from "../src/index.js";
import { startMockModel } from "../test/support/mock-model.js";

const SYSTEM = `# Harbour office

## Portal

Clerks use the portal to register ships. Agents sign in from outside, and upload manifests through the gateway.

![Zones](zones.png)
`;

const [target] = process.argv.slice(2).map((path) => resolve(path));
if (!target) throw new Error("Name the folder to make.");
// The store keeps its files' absolute paths, so it is made where those say nothing of this machine.
const folder = mkdtempSync(join(tmpdir(), "harbour-"));
process.chdir(folder);
writeFileSync("system.md", SYSTEM);
writeFileSync("zones.png", createCanvas(200, 200).toBuffer("image/png"));
writeFileSync("controls.csv", "id,text\nA,Protect {records}.\nB,Guard {sign-in points}.\nC,Mask cards.\n");
writeFileSync("second.csv", "id,text\nX,Limit who gets in.\nY,Watch all access.\n");
// The text merger keeps those under C apart, and the next run's merger joins them, which leaves an alias.
const drafts = [
  { run: "one", control: "B", text: "The north gate shall be locked." },
  { run: "one", control: "B", text: "The south gate shall be locked." },
  { run: "one", control: "C", text: "Card numbers shall always be masked." },
  { run: "one", control: "C", text: "Card numbers shall always be hidden from view." },
];
writeFileSync("drafts.json", JSON.stringify(drafts));

const mock = await startMockModel();
async function runWith(options: RunOptions): Promise<void> {
  const { problems } = await run({ ...options, project: folder, consent: () => [] });
  if (problems.length > 0) throw new Error(JSON.stringify(problems));
}
await runWith({ system: ["system.md"], controls: "controls.csv", models: [mock.spec()], screen: true });
await importFiles(["drafts.json"], { project: folder, by: "Analyst", consent: () => [] });

const project = await openProject(folder);
async function decide(...requests: DecisionRequest[]): Promise<void> {
  for (const request of requests) await project.decide(request, { by: "Analyst" });
}
const under = (control: string) => project.queue({ control, status: ["open"] }).map(({ id }) => id);
const [a1 = "", a2 = "", a3 = "", a4 = ""] = under("A");
const [b1 = "", b2 = "", b3 = "", b4 = "", b5 = "", b6 = ""] = under("B");

await decide(
  { kind: "merge", candidate: b5, other: b6 },
  { kind: "merge", candidate: a3, other: a4 },
  { kind: "accept", candidate: a1 },
  { kind: "accept", candidate: b1 },
  { kind: "add", control: "A", text: "The portal shall keep adequate records for [[retention period]]." },
  { kind: "parameter", name: "retention period", value: "10 years" },
  { kind: "keep-wording", candidate: "REQ-003" },
  { kind: "edit", candidate: "REQ-002", text: "The gateway shall admit only named administrators." },
  { kind: "set", candidate: "REQ-001", priority: "high", owner: "Platform" },
  { kind: "note", candidate: "REQ-001", text: "Agreed with the port.", inDocument: true },
  { kind: "defer", candidate: a2 },
  { kind: "reopen", candidate: a2 },
  { kind: "reject", candidate: a2, reason: "The port sees to it." },
  { kind: "duplicate-of", candidate: b2, other: b1 },
  { kind: "accept", candidate: b3 },
  { kind: "retire", candidate: b3, reason: "The service has gone." },
  { kind: "not-applicable", control: "C", reason: "It takes no cards." },
  { kind: "applicable", control: "C" },
  { kind: "undo" },
  { kind: "redo" },
);
const { lead: first, statements } = project.candidate(a3);
const second = statements.find((id) => id !== first) ?? "";
const risk = { reason: "The link is private.", owner: "Operations", reviewBy: "2099-06-30" };
await decide(
  { kind: "lead", candidate: a3, statement: second },
  { kind: "split", candidate: a3, statements: [first ?? ""] },
  { kind: "accept-risk", subject: b4, ...risk },
  { kind: "accept-risk", subject: "T1", ...risk },
  { kind: "close-risk", subject: "T1" },
  { kind: "evidence", candidate: "REQ-001", result: "passed", test: "logs changes" },
  { kind: "evidence", candidate: "REQ-001", result: "failed", test: "old test" },
  { kind: "withdraw-evidence", candidate: "REQ-001", source: "old test" },
  { kind: "inherit", candidate: "REQ-002", from: "Port cloud" },
  { kind: "link-issue", requirement: "REQ-001", issue: { key: "SEC-1" } },
  { kind: "link-issue", requirement: "REQ-002", issue: { key: "SEC-2" } },
  { kind: "unlink-issue", requirement: "REQ-002" },
  { kind: "assign", on: "candidate", subject: a3, to: "Reviewer" },
  { kind: "comment", candidate: a3, text: "Is this ours?" },
  { kind: "element", name: "Crane", type: "device", zone: "Quay" },
  { kind: "element", name: "Web front" },
  { kind: "join", element: "E1", other: "EA2" },
  { kind: "zone", zone: "Quay", name: "Quayside" },
  { kind: "flow", from: "EA1", to: "E1", label: "Loads" },
  { kind: "threat", threat: "T1", severity: "critical" },
  { kind: "remove", part: "F1" },
  { kind: "link", candidate: "REQ-003", elements: ["EA1"] },
  { kind: "answer", question: "Q1", text: "Ten years." },
  { kind: "scope-note", text: "Tugs are out of scope." },
  { kind: "name-system", name: "Harbour" },
);
for (const text of ["The crane shall sign its reports.", "The crane shall be painted."]) {
  const change = { type: "requirement", control: "A", text } as const;
  await project.decide({ kind: "suggest", change }, { by: "Coding agent", actor: { kind: "agent" } });
}
await decide({ kind: "take", suggestion: "S1" }, { kind: "dismiss", suggestion: "S2" });
await project.baseline("1.0", { by: "Analyst", summary: "First issue" });
await project.approve("1.0", { by: "Approver", role: "Security lead" });

writeFileSync("system.md", SYSTEM.replace("register ships", "register ships and their cargo"));
await runWith({});
await project.refresh();
await decide({ kind: "confirm", candidate: "REQ-001" });
await runWith({ controls: "second.csv" });
await project.refresh();
await decide(
  { kind: "trace", candidate: "REQ-001", control: "X", partial: true },
  { kind: "covered", control: "X" },
  { kind: "trace", candidate: "REQ-002", control: "Y" },
  { kind: "untrace", candidate: "REQ-002", control: "Y" },
);

const expected = {
  specification: JSON.parse(String(await project.export("json"))),
  history: project.history().map(({ number, kind, by, at }) => ({ number, kind, by, at })),
  candidates: project
    .queue()
    .map(({ id, text, status, statements, support }) => ({ id, text, status, statements, support }))
    .sort((a, b) => (a.id < b.id ? -1 : 1)),
  calls: project.status().calls,
};
writeFileSync("expected.json", JSON.stringify(expected, null, 2));
project.close();
await mock.close();
cpSync(folder, target, { recursive: true, filter: (path) => !/\.gitignore$|\.lock$/.test(path) });
rmSync(folder, { recursive: true });
