import { join } from "node:path";
import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { createMcpServer, type Project } from "reqfuse";
import { cli } from "../../test/support/cli.js";
import { startWorkbench } from "../../test/support/workbench.js";
import type { Prose } from "./prose.js";
import type { Time } from "./scenario.js";

export async function throughMcp(project: Project, prose: Prose, time: Time): Promise<void> {
  const [near, far] = InMemoryTransport.createLinkedPair();
  await (await createMcpServer(project)).connect(far);
  const agent = new Client({ name: "bench", version: "1" });
  await agent.connect(near);
  const calls = {
    list_threats: {},
    list_requirements: { task: prose.sentence() },
    suggest_requirement: { text: prose.requirement() },
  };
  for (const [name, input] of Object.entries(calls)) {
    const { isError, content } = await time(`MCP: ${name}`, () => agent.callTool({ name, arguments: input }));
    if (isError) throw new Error(JSON.stringify(content));
  }
  await agent.close();
}

/** Each is a whole process. */
export async function throughCli(folder: string, time: Time): Promise<void> {
  const commands = [
    ["describe"],
    ["run", "--dry-run"],
    ["history"],
    ["baseline", "v2"],
    ["diff", "v1"],
    ["export", "--out", join(folder, "out", "specification.docx")],
  ];
  for (const args of commands) {
    const { code, stderr } = await time(`CLI: ${args[0]}`, () => cli([...args, "--project", folder]));
    if (code !== 0) throw new Error(stderr);
  }
}

/** From request to last byte, with the project loaded. */
export async function throughHttp(folder: string, time: Time): Promise<void> {
  const server = await startWorkbench(folder);
  const routes = [
    "history?search=data",
    "system",
    "parameters",
    "changes",
    "check",
    "diff?from=v1",
    "export?format=json",
  ];
  try {
    await server.ask("queue");
    for (const route of routes) await time(`HTTP: ${route}`, () => server.ask(route));
  } finally {
    await server.stop();
  }
}
