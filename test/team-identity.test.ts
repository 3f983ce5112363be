import { expect, test } from "vitest";
import { readArchive } from "../src/app/archive/archive.js";
import { check } from "../src/index.js";
import { saved } from "./support/saved.js";
import { addProject, decide, teamServer } from "./support/team.js";
import { clientOf } from "./support/team-client.js";

async function twoApprovers() {
  const server = await teamServer();
  const key = await addProject(server.admin);
  const [ann, bo] = [
    await server.invite("Ann", { [key]: "approver" }),
    await server.invite("Bo", { [key]: "approver" }),
  ];
  const status = async (client, request) => (await decide(client, key, request)).status;
  return { ...server, key, path: `/projects/${key}`, ann, bo, status };
}

const approve = (baseline) => ({ kind: "approve", baseline, role: "Lead" });
const waiting = async (client) => (await client.ask("GET /waiting")).map(({ label }) => label);

test("another's batch id is refused, and not acknowledged with their receipt", async () => {
  const { path, ann, bo } = await twoApprovers();
  const send = (client, candidate) =>
    client.status(`POST ${path}/decisions`, { batch: "1", requests: [{ kind: "accept", candidate }] });
  expect([await send(ann, "A#1"), await send(ann, "A#1"), await send(bo, "A#2")]).toEqual([200, 200, 400]);
});

test("two people who send the same client id still conflict", async () => {
  const { path, ann, bo } = await twoApprovers();
  const send = (person, owner) =>
    person.status(`POST ${path}/decisions`, {
      client: "ci",
      seen: 0,
      requests: [{ kind: "set", candidate: "A#1", owner }],
    });
  expect([await send(ann, "Ops"), await send(ann, "Dev"), await send(bo, "Sales")]).toEqual([200, 200, 409]);
});

test("what its author has withdrawn, nobody else can put back in their name", async () => {
  const { ann, bo, status } = await twoApprovers();
  await status(ann, { kind: "comment", candidate: "A#1", text: "I agree." });
  const [undo, redo] = ["undo", "redo"].map((kind) => ({ kind, decision: 1 }));
  expect([await status(bo, undo), await status(bo, redo)]).toEqual([200, 200]);
  expect([await status(ann, undo), await status(bo, redo), await status(ann, redo)]).toEqual([200, 403, 200]);
});

test("whoever wrote for a baseline is its author, until a baseline with that work is approved", async () => {
  const { admin, path, ann, bo, status } = await twoApprovers();
  await admin.ask(`PUT ${path}/settings`, { name: "Harbour", independentApproval: true });
  await status(ann, { kind: "accept", candidate: "A#1", text: "The portal shall log each change for a year." });
  await status(bo, { kind: "accept", candidate: "A#2" });
  for (const name of ["1", "2"]) await admin.ask(`POST ${path}/baselines`, { name });
  expect([await waiting(ann), await waiting(bo)]).toEqual([[], ["2"]]);
  expect([await status(ann, approve("2")), await status(bo, approve("2"))]).toEqual([403, 200]);
  await admin.ask(`POST ${path}/baselines`, { name: "3" });
  expect(await status(ann, approve("3"))).toBe(200);
});

test("an approval in a packed project is unverified until it is given here, and leaves as it came", async () => {
  const { admin, key, path, ann, status } = await twoApprovers();
  await admin.ask(`POST ${path}/baselines`, { name: "1" });
  await status(ann, approve("1"));
  const packed = async () => Buffer.from(await (await admin.call(`GET ${path}/archive`)).arrayBuffer());
  const decisionsIn = async (bytes) => (await readArchive({ name: "zip", bytes })).content.decisions;
  const archive = await packed();
  await admin.ask(`DELETE ${path}`);
  await admin.ask("POST /archives?name=Harbour", archive);
  await admin.ask(`PUT ${path}/members/${ann.id}`, { role: "approver" });

  const document = async () => (await admin.call(`GET /projects/${key}/export?format=html&baseline=1`)).text();
  expect(await document()).toContain("Ann [unverified]");
  expect(await document()).toContain("Approval unverified");
  async function checkNotes() {
    const file = saved("1.json", await (await admin.call(`GET ${path}/export?format=json&baseline=1`)).text());
    const notes = [];
    await check(file, { baseline: file, onNote: (note) => notes.push(note) });
    return notes.filter((note) => note.includes("not an approved baseline"));
  }
  expect(await checkNotes()).toEqual([expect.stringContaining("could not verify who approved it")]);
  expect(await waiting(ann)).toEqual(["1"]);
  expect(await decisionsIn(await packed())).toEqual(await decisionsIn(archive));
  await status(ann, approve("1"));
  expect(await document()).not.toMatch(/\[unverified\]|Approval unverified/);
  expect(await checkNotes()).toEqual([]);
  expect(await waiting(ann)).toEqual([]);
});

test("the documents of a packed project say whose decisions the server could not verify", async () => {
  const { admin, key, path, ann, bo, status } = await twoApprovers();
  await status(ann, { kind: "accept", candidate: "A#1" });
  await admin.ask(`POST ${path}/baselines`, { name: "1" });
  await status(bo, { kind: "accept", candidate: "A#2" });
  const document = async (query = "") => (await admin.call(`GET ${path}/export?format=md${query}`)).text();
  expect(await document()).not.toContain("Unverified names");
  const archive = Buffer.from(await (await admin.call(`GET ${path}/archive`)).arrayBuffer());
  await admin.ask(`DELETE ${path}`);
  await admin.ask("POST /archives?name=Harbour", archive);
  await decide(admin, key, { kind: "note", candidate: "A#1", text: "Seen." });
  expect(await document()).toContain("Decisions by Ann, Bo came in an uploaded project");
  expect(await document("&baseline=1")).toContain("Decisions by Ann came in an uploaded project");
});

test("an administrator's token gets no sign-in, and no namesake gets an account", async () => {
  const { url, admin, ann } = await twoApprovers();
  const { secret } = await admin.ask("POST /credentials", { label: "CI", role: "administrator" });
  const token = clientOf(url, { Authorization: `Bearer ${secret}` });
  expect(await token.status(`POST /accounts/${ann.id}/link`)).toBe(403);
  expect(await token.status(`PATCH /accounts/${ann.id}`, { administrator: true })).toBe(403);
  expect(await token.status("POST /credentials", { label: "Another" })).toBe(403);
  for (const name of ["ann", "A\u200bnn"]) expect(await token.status("POST /accounts", { name })).toBe(409);
  expect(await token.status("POST /accounts", { name: "Anne" })).toBe(200);
});
