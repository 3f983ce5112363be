import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import Papa from "papaparse";
import { readSheet } from "read-excel-file/node";
import { expect, test } from "vitest";
import { isAtLeast, PROJECT_ROLES, ROLES } from "../src/domain/roles.js";
import { DECISION_KINDS } from "../src/review/decision.js";
import { createApi } from "../src/server/routes.js";
import { createTeamApp } from "../src/team/app.js";
import { authorize } from "../src/team/authorize.js";
import { DECISION_RULES, needsSession, ROUTE_RULES, WORKBENCH_RULES } from "../src/team/rules.js";
import { addProject, decide, teamServer, upload } from "./support/team.js";
import { clientOf } from "./support/team-client.js";

const routesOf = ({ routes }): string[] =>
  [...new Set<string>(routes.map(({ method, path }) => `${method} ${path}`))]
    .filter((route) => route !== "ALL /*")
    .sort();

const teamRoutes = () => routesOf(createTeamApp({ options: { rateLimit: 1 } } as never, "."));

test("every route and every kind of decision has a rule, and every rule has one", () => {
  const advice = (table) => `Say who may use it, in ${table} in src/team/rules.ts. Until then the server refuses it`;
  const workbench = routesOf(createApi({ workspace: { folder: "." } } as never, {} as never));
  expect(Object.keys(WORKBENCH_RULES).sort(), advice("WORKBENCH_RULES")).toEqual(workbench);
  expect(Object.keys(ROUTE_RULES).sort(), advice("ROUTE_RULES")).toEqual(teamRoutes());
  expect(Object.keys(DECISION_RULES).sort(), advice("DECISION_RULES")).toEqual(Object.keys(DECISION_KINDS).sort());
});

test("a route with no rule is refused, even to an administrator", async () => {
  const caller = { account: { administrator: true }, credential: { project: null, role: "administrator" } } as never;
  await expect(authorize({} as never, { route: "GET /api/new", caller })).rejects.toMatchObject({ code: "forbidden" });
});

test("only the web app, the health route and signing in are open, and a viewer may only read", () => {
  const routesFor = (wanted) => Object.keys(ROUTE_RULES).filter((route) => ROUTE_RULES[route] === wanted);
  expect(routesFor("anyone").filter((route) => route.includes("/api/"))).toEqual([
    "GET /api/sign-in",
    "POST /api/sign-in",
  ]);
  const writes = routesFor("viewer").filter((route) => !route.startsWith("GET"));
  expect(writes.map((route) => route.split("/").at(-1)).sort()).toEqual(["diagram", "export", "mcp", "report"]);
});

test("every route answers each role, a stranger and another project's owner as its rule says", async () => {
  const { url, admin, stranger, invite } = await teamServer();
  const [key, other] = [await addProject(admin), await addProject(admin, "Other")];
  const members = await Promise.all(PROJECT_ROLES.map((role) => invite(role, { [key]: role })));
  const token = async (options) =>
    clientOf(url, {
      Authorization: `Bearer ${(await admin.ask("POST /credentials", { label: "CI", ...options })).secret}`,
    });
  const callers = [
    { name: "stranger", client: stranger, refusal: 401 },
    { name: "forged token", client: clientOf(url, { Authorization: "Bearer reqfuse_guess" }), refusal: 401 },
    { name: "outsider", client: await invite("outsider", { [other]: "owner" }) },
    { name: "other project's token", client: await token({ project: other, role: "administrator" }), isToken: true },
    { name: "viewer's token", client: await token({ role: "viewer" }), isToken: true, role: "viewer" as const },
    ...[...members, admin].map((client, index) => ({ name: ROLES[index], client, role: ROLES[index] })),
  ] as { name: string; client: typeof admin; role?: (typeof ROLES)[number]; refusal?: number; isToken?: boolean }[];

  const last = ["DELETE /api/projects/:project", "POST /api/sign-out"];
  const routes = teamRoutes().filter((route) => ROUTE_RULES[route] !== "anyone" && !last.includes(route));
  const wrong: string[] = [];
  for (const route of [...routes, ...last]) {
    const rule = ROUTE_RULES[route] as never;
    const request = route.replace("/api", "").replace(":project", key).replace(":id", "none");
    for (const { name, client, role, refusal, isToken } of callers) {
      const allowed = !refusal && !(isToken && needsSession(route)) && (rule === "signed-in" || isAtLeast(role, rule));
      const status = await client.status(request, route.startsWith("GET") ? undefined : {});
      const isRight = allowed ? status < 500 && status !== 401 && status !== 403 : status === (refusal ?? 403);
      if (!isRight) wrong.push(`${route} gave ${name} ${status}`);
    }
  }
  expect(routes.length).toBeGreaterThan(60);
  expect(wrong).toEqual([]);
});

test("the server says who acted, in decisions, baselines, imports and worksheets", async () => {
  const { admin, invite } = await teamServer();
  const key = await addProject(admin);
  const ann = await invite("Ann", { [key]: "reviewer" });
  const path = `/projects/${key}`;
  await ann.ask(`POST ${path}/decisions`, { by: "Root", requests: [{ kind: "accept", candidate: "A#1" }] });
  expect(await ann.ask(`POST ${path}/baselines`, { name: "1.0", by: "Root" })).toMatchObject({ author: "Ann" });

  const sheet = await readSheet(
    Buffer.from(await (await ann.call(`GET ${path}/export?format=worksheet`)).arrayBuffer()),
  );
  const header = sheet.find((row) => row.includes("Candidate")) ?? [];
  const answers = { Decision: "reject", Reviewer: "Root" };
  const filled = sheet.map((row, index) =>
    index > sheet.indexOf(header) ? row.map((cell, column) => answers[String(header[column])] ?? cell) : row,
  );
  await ann.ask(`POST ${path}/imports`, {
    files: [await upload(ann, key, "sheet.csv", Papa.unparse(filled))],
    by: "Root",
  });

  const { entries } = await ann.ask(`GET ${path}/history`);
  expect(entries.map(({ kind, by, actor }) => [kind, by, actor.id])).toEqual(
    ["reject", "reject", "accept"].map((kind) => [kind, "Ann", ann.id]),
  );
  expect((await ann.ask(`GET ${path}/imports`)).at(-1).by).toBe("Ann");
});

test("an approval takes an approver who is not the author, and a refused batch leaves nothing", async () => {
  const { admin, invite } = await teamServer();
  const key = await addProject(admin);
  const [rey, ann, bo] = [
    await invite("Rey", { [key]: "reviewer" }),
    await invite("Ann", { [key]: "approver" }),
    await invite("Bo", { [key]: "approver" }),
  ];
  const status = async (client, ...requests) => (await decide(client, key, ...requests)).status;
  await admin.ask(`PUT /projects/${key}/settings`, { name: "Harbour", independentApproval: true });
  await status(rey, { kind: "accept", candidate: "A#1" });
  await ann.ask(`POST /projects/${key}/baselines`, { name: "1.0" });
  const waiting = async (client) => (await client.ask("GET /waiting")).map(({ kind }) => kind);
  expect([await waiting(rey), await waiting(ann), await waiting(bo)]).toEqual([[], [], ["approval"]]);

  const approve = { kind: "approve", baseline: "1.0", role: "Security lead" };
  expect(await status(rey, { kind: "accept", candidate: "A#2" }, approve)).toBe(403);
  expect(await rey.ask(`GET /projects/${key}/candidate?id=A%232`)).toMatchObject({ status: "open" });
  expect([await status(ann, approve), await status(bo, approve)]).toEqual([403, 200]);
  expect(await waiting(bo)).toEqual([]);
  const [undo, redo] = ["undo", "redo"].map((kind) => ({ kind, decision: 2 }));
  expect([await status(rey, undo), await status(bo, undo), await status(ann, redo), await status(bo, redo)]).toEqual([
    403, 200, 403, 200,
  ]);
});

test("decisions that share a commit each keep their own author", async () => {
  const { admin, invite } = await teamServer();
  const key = await addProject(admin);
  const names = ["Ann", "Bo", "Cy", "Di"];
  const people = await Promise.all(names.map((name) => invite(name, { [key]: "reviewer" })));
  await Promise.all(
    people.map((person, index) => decide(person, key, { kind: "comment", candidate: "A#1", text: names[index] })),
  );
  const { comments } = await admin.ask(`GET /projects/${key}/discussion?id=A%231`);
  expect(comments.map(({ by, text }) => `${by} ${text}`).sort()).toEqual(names.map((name) => `${name} ${name}`));
});

test("an agent's token can neither decide nor read the description, and suggests through MCP", async () => {
  const { url, admin } = await teamServer();
  const key = await addProject(admin);
  const { secret } = await admin.ask("POST /credentials", { label: "Agent", role: "reviewer", agent: true });
  const agent = clientOf(url, { Authorization: `Bearer ${secret}` });
  expect((await decide(agent, key, { kind: "accept", candidate: "A#1" })).ok).toBe(false);
  expect(await agent.status(`GET /projects/${key}/queue`)).toBe(403);

  await decide(admin, key, { kind: "accept", candidate: "A#1" });
  for (const mode of ["legacy", "auto"] as const) {
    const client = new Client({ name: "coder", version: "1" }, { versionNegotiation: { mode } });
    const address = new URL(`${url}/api/projects/${key}/mcp`);
    await client.connect(new StreamableHTTPClientTransport(address, { requestInit: { headers: agent.headers } }));
    const suggestion = { text: `Manifests shall be signed (${mode}).`, reason: "They are not." };
    expect(await client.callTool({ name: "suggest_requirement", arguments: suggestion })).toMatchObject({
      structuredContent: { status: "waiting" },
    });
    await client.close();
  }
  const { entries } = await admin.ask(`GET /projects/${key}/history`);
  expect(entries.slice(0, 2)).toMatchObject(Array(2).fill({ kind: "suggest", by: "Root", actor: { kind: "agent" } }));
});
