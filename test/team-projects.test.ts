import { readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { strToU8, unzipSync, zipSync } from "fflate";
import { expect, onTestFinished, test, vi } from "vitest";
import { packProject, run, unpackProject } from "../src/index.js";
import { openStore } from "../src/store/local/open.js";
import { OpenProjects } from "../src/team/open-projects.js";
import { startMockModel } from "./support/mock-model.js";
import { CONTROLS, draftable, opened, SYSTEM } from "./support/projects.js";
import { scratch } from "./support/scratch.js";
import { addDraftable, addProject, bareServer, decide, runOf, teamServer, upload } from "./support/team.js";

async function draftableOnServer(limits = {}) {
  const mock = await startMockModel({ latencyMs: 50 });
  onTestFinished(mock.close);
  const server = await teamServer();
  const { key, form } = await addDraftable(server.admin, mock, limits);
  async function runToEnd(changes = {}) {
    await server.admin.ask(`POST /projects/${key}/run`, { ...form, ...changes });
    await expect.poll(async () => (await runOf(server.admin, key)).phase).not.toBe("running");
    return runOf(server.admin, key);
  }
  return { ...server, mock, key, form, runToEnd, path: `/projects/${key}` };
}

test("a project is run from its uploads, lives in the database alone, and is in no log", async () => {
  const { admin, mock, path, runToEnd, data, log, close } = await draftableOnServer();
  expect(await runToEnd()).toMatchObject({ phase: "finished", problems: [] });
  const calls = mock.requests.length;
  await close();
  expect(readdirSync(join(data, "work"))).toEqual([".git"]);
  expect(log.map((line) => JSON.parse(line))).toContainEqual(
    expect.objectContaining({ route: "POST /api/projects/:project/run", status: 200 }),
  );
  expect(log.join("")).not.toMatch(/harbour|manifest|system\.md/i);

  const again = admin.at((await bareServer({ data })).url);
  expect(await again.ask(`GET ${path}/setup`)).toMatchObject({ config: { system: ["inputs/system.md"] } });
  expect(await again.ask(`POST ${path}/estimate`, {})).toMatchObject({ calls: { done: calls, pending: 0 } });
  expect(await again.ask(`GET ${path}/queue`)).not.toHaveProperty("problem");
  expect(calls).toBeGreaterThan(5);
});

test("no path, address, include or link leads outside the project's uploads", async () => {
  const { admin, mock, key, path, form, data, runToEnd } = await draftableOnServer();
  const secret = "The vault's door opens at midnight, for the night porter.";
  const host = scratch({ "secret.md": secret, "controls.csv": CONTROLS, "catalog.json": `{"${secret}": 1}` });
  const climb = `${"../".repeat(20)}${host}`;
  const answers: string[] = [];
  async function refused(route, body) {
    const response = await admin.call(`POST ${path}/${route}`, body);
    answers.push(await response.text());
    expect([route, body, response.status, answers.at(-1)]).toEqual([
      route,
      body,
      400,
      expect.stringMatching(/own uploads/),
    ]);
  }
  for (const source of [
    `${host}/secret.md`,
    `${climb}/secret.md`,
    `${host}/absent.md`,
    host,
    "..",
    `file://${host}/secret.md`,
    `${mock.url}/c.csv`,
  ]) {
    await refused("estimate", { ...form, system: [source] });
    await refused("estimate", { ...form, controls: source });
    await refused("catalog", { controls: source });
    await refused("describe", { system: [source] });
    await refused("imports/preview", { files: [source] });
    await refused("reuse", { source });
    await refused("table", { source, use: "import" });
  }
  const profile = {
    profile: {
      uuid: "u",
      metadata: { title: "P", version: "1" },
      imports: [{ href: `${climb}/catalog.json`, "include-all": {} }],
    },
  };
  await refused("catalog", { controls: await upload(admin, key, "profile.json", JSON.stringify(profile)) });
  await upload(admin, key, "reqfuse.db", "A store of the user's own making.");
  await expect(admin.ask(`POST ${path}/reuse`, { source: "inputs" })).rejects.toThrow(/cannot open a project's folder/);
  expect(await admin.status(`POST ${path}/uploads?name=..%2Freqfuse.yaml`, "models: []")).toBe(400);

  const includes = `= Harbour\n\nClerks use the portal. {user-home} {docdir}\n\ninclude::${host}/secret.md[]\n\ninclude::${climb}/secret.md[]\n\ninclude::${host}/absent.md[]\n`;
  const system = [await upload(admin, key, "main.adoc", includes)];
  const described = JSON.stringify(await admin.ask(`POST ${path}/describe`, { system }));
  expect(described).toContain("Clerks use the portal");
  for (const hint of ["not found", homedir()]) expect(described).not.toContain(hint);
  expect(mock.requests).toEqual([]);
  await runToEnd({ system });
  answers.push(
    described,
    JSON.stringify(mock.requests),
    await (await admin.call(`POST ${path}/describe`, { system: ["inputs/none.md"] })).text(),
  );
  expect(answers.join()).not.toContain("night porter");
  expect(answers.join()).not.toContain(data);
});

test("a user gets only the project's models, at the administrator's endpoint and price", async () => {
  const { admin, mock, path, form, runToEnd } = await draftableOnServer({ budget: 0 });
  const elsewhere = await startMockModel();
  onTestFinished(elsewhere.close);
  await admin.ask("PUT /models", { model: mock.spec("other") });
  for (const model of [elsewhere.spec("m"), "compatible:other"]) {
    for (const changes of [{ models: [{ model }] }, { merger: model }, { critics: [model] }])
      await expect(admin.ask(`POST ${path}/estimate`, { ...form, ...changes })).rejects.toThrow(
        /may use only compatible:m/,
      );
    expect((await runToEnd({ models: [{ model }] })).phase).toBe("failed");
  }
  const free = { models: [{ model: "compatible:m", price: { input: 0, output: 0 } }], budget: 100 };
  expect(JSON.stringify(await runToEnd(free))).toContain("An administrator can raise it");
  expect([mock.requests, elsewhere.requests]).toEqual([[], []]);

  await admin.ask(`PUT ${path}/limits`, { models: ["compatible:m"], budget: 5 });
  expect((await runToEnd(free)).phase).toBe("finished");
  const { dollars } = (await admin.ask(`GET ${path}/overview`)).status.spending;
  const calls = mock.requests.length;
  await admin.ask(`PUT ${path}/limits`, { models: ["compatible:m"], budget: dollars });
  await runToEnd({ models: [{ model: "compatible:m", runs: 5 }] });
  expect([dollars > 0, mock.requests.length]).toEqual([true, calls]);
});

test("under a budget, only one request spends at a time", async () => {
  const { admin, key, path, runToEnd } = await draftableOnServer({ budget: 5 });
  await runToEnd();
  await decide(admin, key, { kind: "accept", candidate: "A#1" });
  const ask = (aim) => admin.status(`POST ${path}/rewordings`, { requirement: "REQ-001", aim });
  expect((await Promise.all(["split", "testable"].map(ask))).sort()).toEqual([200, 409]);
});

test("purging a file takes its upload out of the database too", async () => {
  const { admin, key, path, form, runToEnd, data } = await draftableOnServer();
  const remark = "# Aside\n\nThe harbour master owes the customs officer a good deal of money.\n";
  await runToEnd({ system: [...form.system, await upload(admin, key, "aside.md", remark)] });
  await runToEnd();
  await admin.ask(`POST ${path}/purge`, { files: ["aside.md"] });
  const archive = unzipSync(new Uint8Array(await (await admin.call(`GET ${path}/archive`)).arrayBuffer()));
  expect(Object.keys(archive).filter((name) => name.endsWith(".md"))).toEqual(["files/inputs/system.md"]);
  expect(readFileSync(join(data, "team.db"), "latin1")).not.toContain(Buffer.from(remark).toString("base64"));
});

async function contentOf(folder) {
  const store = await openStore(folder);
  const { records, ...rest } = await store.content().finally(() => store.close());
  // These three hold the files' times.
  return { ...rest, records: records.filter(({ kind }) => !/^(settings|descriptions?)$/.test(kind)) };
}

test("a local project moves to the server and back, whole, with its files from outside the folder", async () => {
  const { project, mock, options } = await draftable();
  const docs = scratch({
    "docs/main.adoc": "= Harbour\n\ninclude::parts/portal.adoc[]\n",
    "docs/parts/portal.adoc": SYSTEM,
  });
  await run({ ...options, system: [join(docs, "docs/main.adoc")] });
  const local = await opened(project);
  await local.decide({ kind: "accept", candidate: "A#1" }, { by: "Ann" });
  await local.baseline("1.0", { by: "Ann" });
  const [packed, calls] = [await packProject({ project }), mock.requests.length];

  const { admin } = await teamServer();
  const { key } = await admin.ask("POST /archives?name=Harbour", packed);
  expect(await admin.status("POST /archives?name=Twice", packed)).toBe(409);
  expect(await admin.ask(`GET /projects/${key}/specification`)).toEqual(
    JSON.parse(JSON.stringify({ ...local.specification(), unverifiedNames: ["Ann"] })),
  );
  expect(await admin.ask(`GET /projects/${key}/queue`)).not.toHaveProperty("problem");
  const { config } = await admin.ask(`GET /projects/${key}/setup`);
  expect(JSON.stringify(config)).not.toContain(mock.url);

  const zip = new Uint8Array(await (await admin.call(`GET /projects/${key}/archive`)).arrayBuffer());
  const folder = scratch({ "back.zip": zip });
  const back = join(folder, "back");
  await unpackProject(join(folder, "back.zip"), back);
  await expect(unpackProject(join(folder, "back.zip"), back)).rejects.toThrow(/not an empty folder/);
  expect(await contentOf(back)).toEqual(await contentOf(project));
  expect((await opened(back)).specification()).toEqual(local.specification());
  await run({ project: back, models: options.models, trust: true });
  expect(mock.requests.length).toBe(calls);
});

test("an archive that is damaged, or has a path that leads out, makes no project", async () => {
  const { project, options } = await draftable();
  await run(options);
  const entries = unzipSync(await packProject({ project }));
  const { admin } = await teamServer();
  const changes = [
    { "files/../x": strToU8("x") },
    { "files/reqfuse.db": strToU8("x") },
    { "project.json": strToU8("{}") },
    { "files/reqfuse.yaml": strToU8("weights: ../../weights.json\n") },
  ];
  for (const archive of ["no zip", ...changes.map((change) => zipSync({ ...entries, ...change }))])
    expect(await admin.status("POST /archives?name=Harbour", archive)).toBe(400);
  expect(await admin.ask("GET /projects")).toEqual([]);
});

test("the portfolio counts no candidate of an excluded control as undecided", async () => {
  const { admin } = await teamServer();
  const key = await addProject(admin);
  await decide(
    admin,
    key,
    { kind: "reject", candidate: "A#1" },
    { kind: "not-applicable", control: "A", reason: "Not ours." },
  );
  await expect.poll(() => admin.ask("GET /projects")).toMatchObject([{ counts: { candidates: 1, undecided: 0 } }]);
});

test("the portfolio, what waits and the search show only one's own projects", async () => {
  const { admin, invite } = await teamServer();
  const [key, other] = [await addProject(admin), await addProject(admin, "Other")];
  const ann = await invite("Ann", { [key]: "reviewer" });
  const risk = { kind: "accept-risk", reason: "Planned.", owner: "Ann" };
  const made = await decide(
    admin,
    key,
    { kind: "accept", candidate: "A#1" },
    { kind: "set", candidate: "A#1", priority: "critical" },
    { ...risk, subject: "A#1", reviewBy: "2999-01-01" },
    { ...risk, subject: "A#3", reviewBy: "2020-01-01" },
    { kind: "assign", subject: "A#2", to: "Ann" },
    { kind: "assign", on: "control", subject: "A", to: "Ann" },
  );
  expect(made.status).toBe(200);
  expect((await decide(admin, other, { kind: "assign", subject: "A#2", to: "Ann" })).status).toBe(400);
  expect(await ann.ask("GET /projects")).toMatchObject([
    {
      key,
      role: "reviewer",
      counts: { candidates: 3, undecided: 1, requirements: 1, unverifiedCritical: 1, risksDue: 1 },
    },
  ]);
  const waiting = async () => (await ann.ask("GET /waiting")).map(({ kind, label }) => `${kind} ${label}`);
  expect(await waiting()).toEqual(["candidate A#2", "control A", "risk A#3"]);
  await decide(ann, key, { kind: "reject", candidate: "A#2" });
  expect(await waiting()).toEqual(["risk A#3"]);

  const search = async (client, text) =>
    (await client.ask(`GET /search?text=${text}`)).hits.map(({ project, label }) => `${project.name} ${label}`);
  expect(await search(ann, "MANIFEST+portal")).toEqual(["Harbour REQ-001"]);
  await expect.poll(() => search(admin, "manifest")).toEqual(["Harbour REQ-001", "Other A#1"]);
  expect(await search(admin, "%25_")).toEqual([]);
});

test("a comment or an assignment is in nobody's way", async () => {
  const { admin } = await teamServer();
  const key = await addProject(admin);
  const send = (client, seen, request) =>
    admin.status(`POST /projects/${key}/decisions`, { client, seen, requests: [request] });
  expect([
    await send("a", 0, { kind: "comment", candidate: "A#1", text: "Which portal?" }),
    await send("b", 0, { kind: "accept", candidate: "A#1" }),
    await send("a", 0, { kind: "comment", candidate: "REQ-001", text: "The clerks' one." }),
    await send("b", 2, { kind: "undo", decision: 2 }),
    await send("b", 4, { kind: "merge", candidate: "A#2", other: "A#1" }),
  ]).toEqual([200, 200, 200, 200, 200]);
  expect((await admin.ask(`GET /projects/${key}/discussion?id=A%232`)).comments).toHaveLength(2);
});

test("a project that nobody uses is closed, and its working copy removed", async () => {
  const workFolder = scratch();
  const projects = new OpenProjects({ workFolder } as never);
  const use = () => projects.use("key", async (project) => project);
  const first = await use();
  await projects.closeIdle();
  expect(await use()).toBe(first);
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 61_000 });
  onTestFinished(() => void vi.useRealTimers());
  await projects.closeIdle();
  expect(readdirSync(workFolder)).toEqual([]);
  expect(await use()).not.toBe(first);
});
