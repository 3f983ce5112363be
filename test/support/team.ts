import { onTestFinished } from "vitest";
import { serveTeam } from "../../src/team/serve.js";
import { CONTROLS, jsonLines, SYSTEM } from "./projects.js";
import { scratch } from "./scratch.js";
import { type Client, clientOf, invite, signInWith } from "./team-client.js";

const DRAFTS = [
  "The portal shall log every change to a cargo manifest.",
  "Agents shall sign in with two factors.",
  "Customs invoices shall be archived at a second site.",
].map((text, index) => ({ id: `s${index}`, run: "r1", control: "A", text }));

export async function upload(client: Client, key: string, name: string, content: string | Uint8Array): Promise<string> {
  return (await client.ask(`POST /projects/${key}/uploads?name=${name}`, content)).path;
}

/** A project with the candidates A#1, A#2 and so on. Returns its key. */
export async function addProject(admin: Client, name = "Harbour", drafts = DRAFTS): Promise<string> {
  const { key } = await admin.ask("POST /projects", { name });
  await admin.ask(`POST /projects/${key}/imports`, {
    files: [await upload(admin, key, "drafts.jsonl", jsonLines(drafts))],
  });
  return key;
}

/** An empty project that may use a mock model, and the form that runs it. */
export async function addDraftable(admin: Client, mock, limits = {}) {
  const { key } = await admin.ask("POST /projects", { name: "Harbour" });
  await admin.ask("PUT /models", { model: mock.spec("m"), price: { input: 1, output: 1 } });
  await admin.ask(`PUT /projects/${key}/limits`, { models: ["compatible:m"], budget: null, ...limits });
  const form = {
    system: [await upload(admin, key, "system.md", SYSTEM)],
    controls: await upload(admin, key, "controls.csv", CONTROLS),
    models: [{ model: "compatible:m", runs: 3 }],
    chain: "compact",
  };
  return { key, form };
}

export const decide = (client: Client, key: string, ...requests: object[]) =>
  client.call(`POST /projects/${key}/decisions`, { requests });

export const runOf = async (client: Client, key: string) => (await client.ask(`GET /projects/${key}/queue`)).run;

/** A server in this process, closed when the test ends. */
export async function bareServer(options = {}) {
  const [data, log] = [scratch(), [] as string[]];
  const server = await serveTeam({ data, port: 0, env: {}, log: { write: (line) => log.push(line) }, ...options });
  onTestFinished(server.close);
  return { ...server, setupUrl: server.setupUrl ?? "", data, log, stranger: clientOf(server.url) };
}

/** The same, with its administrator signed in. */
export async function teamServer(options = {}) {
  const server = await bareServer(options);
  const admin = await signInWith(server.url, server.setupUrl, "Root");
  return { ...server, admin, invite: (name, roles = {}) => invite(server.url, admin, name, roles) };
}
