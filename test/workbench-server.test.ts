import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { run } from "../src/index.js";
import { serveWorkbench } from "../src/server/serve.js";
import { cli, cliJson } from "./support/cli.js";
import { draftable, importRows, opened, SYSTEM } from "./support/projects.js";
import { scratch } from "./support/scratch.js";
import { startWorkbench } from "./support/workbench.js";

async function serving(folder, options = {}) {
  const server = await startWorkbench(folder, options);
  onTestFinished(() => server.stop());
  return server;
}

/** A project with one candidate under each of so many controls. */
async function projectOf(count) {
  const folder = scratch();
  const rows = Array.from({ length: count }, (_, at) => ({
    id: `s${at}`,
    run: "r",
    control: `C${at}`,
    text: `Rule ${at} holds.`,
  }));
  await importRows(folder, rows);
  return folder;
}

const accept = (candidate, options = {}) => ({ requests: [{ kind: "accept", candidate }], ...options });

const ended = (server) =>
  vi.waitFor(
    async () => {
      const update = await server.ask("queue");
      expect(update.run.phase).not.toBe("running");
      return update;
    },
    { timeout: 30_000 },
  );

test("a kill in the middle of 200 decisions loses none that was acknowledged, and sending all again doubles none", async () => {
  const folder = await projectOf(200);
  const ids = Array.from({ length: 200 }, (_, at) => `C${at}#1`);
  const server = await serving(folder);
  const acknowledged = [];
  const pending = [...ids];
  async function decideUntilKilled() {
    for (let id = pending.shift(); id; id = pending.shift()) {
      await server.ask("decisions", accept(id, { batch: id }));
      if (acknowledged.push(id) === 100) await server.stop("SIGKILL");
    }
  }
  // Several at once, so that the kill finds requests at every stage.
  await Promise.allSettled(Array.from({ length: 8 }, decideUntilKilled));
  expect(acknowledged.length).toBeGreaterThanOrEqual(100);
  expect(acknowledged.length).toBeLessThan(200);
  const project = await opened(folder);
  expect(project.queue({ status: ["accepted"] }).map(({ id }) => id)).toEqual(expect.arrayContaining(acknowledged));

  const again = await serving(folder);
  for (const id of ids) await again.ask("decisions", accept(id, { batch: id }));
  expect(project.history()).toHaveLength(200);
});

test("an update holds only the rows that changed, whoever changed them", async () => {
  const folder = await projectOf(30);
  const server = await serving(folder);
  const { queue: whole } = await server.ask("queue");
  expect(whole.rows).toHaveLength(30);
  expect(await server.ask(`queue?since=${whole.version}`)).toEqual({ run: null });

  await server.ask("decisions", accept("C1#1"));
  await cliJson(["decide", "C2#1", "reject", "--project", folder]);
  const { queue } = await server.ask(`queue?since=${whole.version}`);
  expect(queue.rows.map(({ id, status }) => `${id} ${status}`).sort()).toEqual(["C1#1 accepted", "C2#1 rejected"]);
  expect(queue).toMatchObject({ revision: 2, order: expect.arrayContaining(whole.order) });
  expect(queue.sources).toBeUndefined();
  expect((await server.ask("queue?since=another.1")).queue.rows).toHaveLength(30);
});

test("an edit to the description shows at once, and a broken reqfuse.yaml does not stop the review", async () => {
  const { project, options, write } = await draftable();
  await run(options);
  const server = await serving(project);
  await server.ask("decisions", accept("A#1"));
  write("system.md", SYSTEM.replace("with a password", "with a smart card"));
  const { queue } = await server.ask("queue");
  expect(queue.rows.filter(({ stale }) => stale).map(({ id }) => id)).toEqual(["A#1"]);

  write("reqfuse.yaml", "models: [");
  expect((await server.ask("queue")).problem).toContain("reqfuse.yaml");
  expect((await server.call("decisions", accept("A#2"))).status).toBe(200);
});

test("no decision is acknowledged into a project that has been deleted", async () => {
  const folder = await projectOf(2);
  const server = await serving(folder);
  rmSync(join(folder, "reqfuse.db"));
  expect((await server.call("decisions", accept("C0#1"))).status).toBe(404);
  expect((await server.ask("queue")).queue).toBeNull();
});

describe("a folder with no project", () => {
  test("keeps only its settings after a run that reaches no model", async () => {
    const { project, mock } = await draftable({ handler: () => ({ status: 401 }) });
    const server = await serving(project, { env: { OPENAI_API_KEY: "sk-not-for-the-browser" } });
    const form = {
      chain: "compact",
      system: ["system.md"],
      controls: "controls.csv",
      models: [{ model: mock.spec(), runs: 3 }],
    };
    const setup = await server.ask("setup");
    expect(setup.providers.find(({ name }) => name === "openai").key.set).toBe(true);
    expect(JSON.stringify(setup)).not.toContain("sk-not");
    expect((await server.ask("estimate", form)).calls.pending).toBe(2 * (3 + 1));
    expect(mock.requests).toEqual([]);

    await server.ask("run", form);
    expect(await ended(server)).toMatchObject({ queue: null, run: { phase: "failed" } });
    expect(readdirSync(project).sort()).toEqual(["controls.csv", "reqfuse.yaml", "system.md"]);
  });

  test("fills its queue while a run goes on, refuses a second, and keeps what a stopped one drafted", async () => {
    const { project, mock } = await draftable({
      handler: ({ prompt }) => (prompt.includes('id="B"') ? "hang" : undefined),
    });
    const server = await serving(project);
    const form = {
      chain: "compact",
      system: ["system.md"],
      controls: "controls.csv",
      models: [{ model: mock.spec(), runs: 2 }],
    };
    await server.ask("run", form);
    await vi.waitFor(async () => expect((await server.ask("queue")).queue?.order).toContain("A#1"), {
      timeout: 30_000,
    });
    expect((await server.call("run", form)).status).toBe(409);
    await server.ask("decisions", accept("A#1"));
    expect((await server.stop("SIGINT")).code).toBe(0);
    expect(await cliJson(["status", "--project", project])).toMatchObject({ accepted: 1 });
  });

  test("keeps uploads inside it, and replaces none", async () => {
    const folder = join(scratch(), "new");
    const server = await serving(folder);
    const upload = async (name, text) => (await server.call(`uploads?name=${encodeURIComponent(name)}`, text)).json();
    expect((await upload("../out.md", "x")).code).toBe("input");
    expect(existsSync(folder)).toBe(false);
    const paths = [await upload("a.md", "one"), await upload("a.md", "two"), await upload("a.md", "one")];
    expect(paths.map(({ path }) => path)).toEqual(["inputs/a.md", "inputs/2/a.md", "inputs/a.md"]);
    expect(readFileSync(join(folder, "inputs/a.md"), "utf8")).toBe("one");
  });
});

describe("the guards", () => {
  const statusOf = (server, headers) =>
    new Promise((resolve) =>
      get({ host: "127.0.0.1", port: server.port, path: "/api/queue", headers }, (response) =>
        resolve(response.resume().statusCode),
      ),
    );

  test("let in only the token, a loopback Host and the page's own Origin", async () => {
    const server = await serving(await projectOf(1));
    const own = { Authorization: `Bearer ${server.token}` };
    expect(await statusOf(server, own)).toBe(200);
    expect(await statusOf(server, { ...own, Host: "localhost:9", Origin: "http://localhost:9" })).toBe(200);
    expect(await statusOf(server, {})).toBe(401);
    expect(await statusOf(server, { Authorization: `Bearer ${server.token}x` })).toBe(401);
    expect(await statusOf(server, { ...own, Host: "127.0.0.1.example.test" })).toBe(403);
    expect(await statusOf(server, { ...own, Origin: "http://127.0.0.1:9" })).toBe(403);
    expect(await statusOf(server, { ...own, Origin: "null" })).toBe(403);

    for (const response of [await fetch(server.url), await server.call("nothing")]) {
      expect(response.headers.get("content-security-policy")).toMatch(
        /^default-src 'none'; script-src 'self'; style-src 'self';/,
      );
    }
  });

  test("name what is wrong with a request", async () => {
    const server = await serving(await projectOf(1));
    await server.ask("decisions", accept("C0#1", { client: "one" }));
    const cases = [
      ["decisions", "{", 400, /not JSON/],
      ["decisions", { requests: [{ kind: "accept" }] }, 400, /"candidate" of item 1 of "requests" is missing/],
      ["decisions", accept("nowhere"), 404, /no candidate "nowhere"/],
      ["decisions", accept("C0#1", { client: "two", seen: 0 }), 409, /ana has already/],
      ["run", { env: { OPENAI_API_KEY: "x" } }, 400, /env/],
      ["export?format=exe", undefined, 400, /format/],
      ["decisions", "x".repeat(2 ** 20 + 1), 413, /limit of 1 MB/],
    ];
    for (const [route, body, status, message] of cases) {
      const response = await server.call(route, body);
      expect([response.status, (await response.json()).message]).toEqual([status, expect.stringMatching(message)]);
    }
  });

  test("give the token to a launched browser once", async () => {
    const workbench = await serveWorkbench({ project: scratch(), port: 0 });
    onTestFinished(workbench.close);
    const visit = () => fetch(workbench.launchUrl, { redirect: "manual" });
    expect(new URL((await visit()).headers.get("location"), workbench.launchUrl).href).toBe(workbench.url);
    expect((await visit()).status).toBe(404);
  });
});

test("a port that is taken is a mistake in the options", async () => {
  const { port } = await serving(scratch());
  const { code, stderr } = await cli(["review", "--port", String(port), "--project", scratch()]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(`Cannot listen on port ${port}`)]);
});

test("a body that is sent in chunks is read like any other", async () => {
  const server = await serving(await projectOf(1));
  const response = await fetch(`http://127.0.0.1:${server.port}/api/decisions`, {
    method: "POST",
    headers: { Authorization: `Bearer ${server.token}` },
    body: new Blob([JSON.stringify(accept("C0#1"))]).stream(),
    duplex: "half",
  });
  expect(await response.json()).toMatchObject([{ number: 1 }]);
});

test("a description that has gone is reported, and the review goes on", async () => {
  const { project, options } = await draftable();
  await run(options);
  rmSync(join(project, "system.md"));
  const { problem, queue } = await (await serving(project)).ask("queue");
  expect(problem).toMatch(/stored copy is used.*system\.md/);
  expect(queue.order).not.toEqual([]);
  expect((await cli(["status", "--project", project])).stderr).toMatch(/stored copy is used/);
});
