import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { createMcpServer, run } from "../src/index.js";
import { BIN, startCli } from "./support/cli.js";
import { draftable, opened, SYSTEM } from "./support/projects.js";

const QUOTE = "the security officer keeps the keys in a safe";

async function drafted() {
  const { project: folder, options, write } = await draftable();
  await run({ ...options, chain: undefined });
  const project = await opened(folder);
  const open = project.queue();
  const accepted = open
    .filter(({ id, elements }) => elements.length > 0 && project.candidate(id).passages.length > 0)
    .slice(0, 3);
  await project.decide(
    accepted.map(({ id }, n) => ({
      ...{ kind: "accept", candidate: id, reason: "private reason", verification: "Try it." },
      text: `The ${["portal", "ledger", "gateway"][n]} shall ${["lock accounts", "encrypt invoices", "scan uploads"][n]}.`,
      rationale: `Because ${QUOTE}, theft matters.`,
    })),
  );
  await project.decide({ kind: "note", candidate: "REQ-001", text: "private note" });
  return { folder, project, write, accepted };
}

async function connected(transport, mode = "legacy") {
  const client = new Client({ name: "coder", version: "1" }, { versionNegotiation: { mode } });
  await client.connect(transport);
  onTestFinished(() => client.close());
  const { tools } = await client.listTools();
  const call = (name, input = {}) => client.callTool({ name, arguments: input });
  async function ask(name, input = {}) {
    const { isError, content, structuredContent } = await call(name, input);
    if (isError) throw new Error(content[0].text);
    return structuredContent;
  }
  return { tools, call, ask };
}

function overStdio(folder, { flags = [], mode = "auto" } = {}) {
  const args = [BIN, "mcp", "--project", folder, ...flags];
  const env = { XDG_CONFIG_HOME: process.env.XDG_CONFIG_HOME };
  return connected(new StdioClientTransport({ command: process.execPath, args, env }), mode);
}

const idsIn = ({ items }) => items.map(({ id }) => id);

test("the tools are typed and paged, and follow the decisions", async () => {
  const { folder, project, accepted } = await drafted();
  const { tools, ask } = await overStdio(folder);
  expect(tools.map(({ inputSchema, outputSchema }) => [inputSchema.type, outputSchema.type])).toEqual(
    Array(9).fill(["object", "object"]),
  );

  const first = await ask("list_requirements", { limit: 2 });
  const second = await ask("list_requirements", { limit: 2, cursor: first.nextCursor });
  expect([idsIn(first), idsIn(second), second.total, second.nextCursor]).toEqual([
    ["REQ-001", "REQ-002"],
    ["REQ-003"],
    3,
    null,
  ]);
  expect(idsIn(await ask("list_requirements", { task: "Add encryption of invoices" }))[0]).toBe("REQ-002");
  const element = project.system().elements.find(({ id }) => id === accepted[0].elements[0]);
  expect(idsIn(await ask("list_requirements", { element: element.name.toUpperCase() }))).toContain("REQ-001");
  await expect(ask("list_requirements", { element: "moon" })).rejects.toThrow(element.name);
  await expect(ask("list_requirements", { cursor: "junk" })).rejects.toThrow("cursor");
  expect((await ask("list_threats")).total).toBe(project.system().threats.length);

  const [question] = (await ask("list_open_questions")).items;
  await project.decide([
    { kind: "reject", candidate: "REQ-001", reason: "private reason" },
    { kind: "answer", question: question.id, text: "Yes." },
  ]);
  expect(idsIn(await ask("list_requirements"))).toEqual(["REQ-002", "REQ-003"]);
  expect(idsIn(await ask("list_open_questions"))).not.toContain(question.id);
  await expect(ask("get_requirement", { id: "REQ-001" })).rejects.toThrow(/^REQ-001 is no longer a requirement.$/);
  await expect(ask("list_requirements", { limit: 2, cursor: first.nextCursor })).rejects.toThrow("has changed");
  await expect(ask("get_requirement", { id: accepted[0].id })).rejects.toThrow("REQ-007");
});

test("nothing private is offered, and the description only with --passages", async () => {
  const { folder, write } = await drafted();
  async function everythingFrom({ tools, call }) {
    const lists = tools.filter(({ name }) => name.startsWith("list_")).map(({ name }) => call(name));
    return JSON.stringify(await Promise.all([...lists, call("get_requirement", { id: "REQ-001" })]));
  }
  const [plain, withPassages] = await Promise.all([overStdio(folder), overStdio(folder, { flags: ["--passages"] })]);
  expect(await everythingFrom(plain)).not.toMatch(/private|keeps the keys|register arriving ships|passages/);
  expect(await plain.ask("get_requirement", { id: "req-1" })).toMatchObject({
    rationale: "Because [withheld], theft matters.",
    verification: "Try it.",
  });
  expect((await plain.ask("list_requirements", { task: "officer" })).total).toBe(0);

  expect(await everythingFrom(withPassages)).not.toContain("private");
  const { passages, rationale } = await withPassages.ask("get_requirement", { id: "REQ-001" });
  expect(rationale).toContain(QUOTE);
  expect(SYSTEM).toContain(passages[0].text);

  write("system.md", "# Harbour office\n\nAll is new.\n");
  expect(await plain.ask("get_requirement", { id: "REQ-001" })).toMatchObject({
    stale: true,
    rationale: "Because [withheld], theft matters.",
  });
});

test.each(["legacy", "auto"])(
  "a client in %s mode suggests under its name, and learns only the outcome",
  async (mode) => {
    const { folder, project } = await drafted();
    const { ask } = await overStdio(folder, { mode });
    const [{ id }] = await Promise.all([
      ask("suggest_requirement", { text: "Doors shall lock." }),
      ask("suggest_rewording", { requirement: "REQ-001", text: "The portal shall lock accounts at once." }),
      ask("suggest_evidence", { requirement: "REQ-002", result: "passed", test: "encrypts" }),
    ]);
    await expect(
      ask("suggest_evidence", { requirement: "REQ-002", result: "passed", link: "javascript:1" }),
    ).rejects.toThrow("http");
    expect((await ask("list_requirements")).total).toBe(3);
    expect((await ask("get_requirement", { id: "REQ-002" })).verificationStatus).toBe("unverified");

    await project.refresh();
    expect(project.suggestions()).toMatchObject(Array(3).fill({ agent: "coder", status: "waiting" }));
    await project.decide({ kind: "dismiss", suggestion: id, reason: "private reason" });
    const { items } = await ask("list_suggestions", { status: "dismissed" });
    expect(items).toEqual([{ id, type: "requirement", requirement: null, agent: "coder", status: "dismissed" }]);
  },
);

test("the library serves any transport, and the command ends with its input", async () => {
  const { folder, project } = await drafted();
  const [near, far] = InMemoryTransport.createLinkedPair();
  await (await createMcpServer(project, { by: "bot" })).connect(far);
  expect(await (await connected(near)).ask("suggest_requirement", { text: "Doors shall lock." })).toMatchObject({
    agent: "bot",
  });

  const { child, done } = startCli(["mcp", "--project", folder]);
  child.stdin.end();
  expect(await done).toEqual({ code: 0, stdout: "", stderr: "" });
});

test("two servers on one project each keep to their own setting for passages", async () => {
  const { project } = await drafted();
  const rationales = [];
  for (const passages of [true, false]) {
    const [near, far] = InMemoryTransport.createLinkedPair();
    await (await createMcpServer(project, { passages })).connect(far);
    rationales.push((await (await connected(near)).ask("get_requirement", { id: "REQ-001" })).rationale);
  }
  expect(rationales).toEqual([expect.stringContaining(QUOTE), expect.stringContaining("[withheld]")]);
});
