import { execFile, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { createServer as createTlsServer } from "node:tls";
import { promisify } from "node:util";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { BIN, cli, cliJson, startCli } from "./support/cli.js";
import { startMockModel } from "./support/mock-model.js";
import { catalogOf, ordeal } from "./support/mock-ordeal.js";
import { scratch } from "./support/scratch.js";
import { available } from "./support/shared.js";

async function setUp(handler, { controls = 2 } = {}) {
  const mock = await startMockModel({ handler });
  onTestFinished(mock.close);
  const cwd = scratch({ "system.md": "Staff keep records in a portal.", "controls.csv": catalogOf(controls) });
  const run = (...models) => [
    "run",
    "system.md",
    "--controls",
    "controls.csv",
    "--chain",
    "compact",
    "--model",
    ...models,
  ];
  return { mock, cwd, run };
}

it("reaches the queue of a clean run through mixed faults and three kills, and repeats no stored call", async () => {
  const { clean, troubled } = await ordeal(scratch(), { controls: 8, runs: 6, concurrency: 8 });
  expect(clean).toMatchObject({ requests: 8 * 6 + 8, faults: 0 });
  expect(clean.queue.length).toBeGreaterThan(8);
  expect(troubled.faults).toBeGreaterThan(5);
  expect(troubled).toMatchObject({ kills: 3, repeats: 0, queue: clean.queue });
});

it("lists a call that failed for good, exits with 1, and makes only that call again", async () => {
  let filtering = true;
  const blocked = { text: "", finishReason: "content_filter" };
  const { mock, cwd, run } = await setUp(({ prompt }) => (filtering && prompt.includes('"K1"') ? blocked : undefined));
  expect(await cli(run(mock.spec()), { cwd })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("content filter"),
  });
  const status = await cliJson(["status"], { cwd });
  expect(status.failures.map(({ control }) => control)).toEqual(["K1", "K1", "K1"]);
  expect(JSON.stringify(status.controls)).not.toContain("not-applicable");

  filtering = false;
  const before = mock.requests.length;
  expect((await cliJson(["run"], { cwd })).calls).toEqual({ done: 8, failed: 0, pending: 0 });
  expect(mock.requests.length - before).toBe(3 + 1);
});

it("finishes one model when another's key is wrong, and keeps the key out of the project", async () => {
  const { mock, cwd, run } = await setUp(({ model, headers }) =>
    model === "locked" ? { status: 401, error: `Wrong key ${headers.authorization}` } : undefined,
  );
  const env = { [`REQFUSE_KEY_127_0_0_1_${new URL(mock.url).port}`]: "sk-very-secret" };
  const { code, stdout, stderr } = await cli([...run(mock.spec(), mock.spec("locked")), "--json"], { cwd, env });
  expect([code, JSON.parse(stdout).calls]).toEqual([1, { done: 8, failed: 6, pending: 0 }]);
  expect(stderr).toContain("Wrong key Bearer [key]");
  const written = readdirSync(cwd).map((file) => readFileSync(join(cwd, file), "latin1"));
  expect([stdout, stderr, ...written].join()).not.toContain("sk-very-secret");
});

it.each([
  ["an unknown provider", () => "acme:model", /Unknown provider/, []],
  ["no key", () => "anthropic:model", /Set ANTHROPIC_API_KEY/, ["reqfuse.yaml"]],
  ["a dead endpoint", (mock) => mock.spec(), /Start the server/, ["reqfuse.yaml"]],
  ["a password in the URL", (mock) => mock.spec().replace("//", "//me:pw@"), /REQFUSE_KEY_/, []],
])("answers %s with one line, and keeps only settings that are valid", async (_, specOf, fix, kept) => {
  const { mock, cwd, run } = await setUp();
  await mock.close();
  const { code, stderr } = await cli([...run(specOf(mock)), "--project", "new"], { cwd });
  expect([
    code,
    ...stderr
      .replace(/^(Read as|Send to).*\n/gm, "")
      .trim()
      .split("\n"),
  ]).toEqual([2, expect.stringMatching(fix)]);
  expect(existsSync(join(cwd, "new")) ? readdirSync(join(cwd, "new")) : []).toEqual(kept);
});

it("stops within the budget, and leaves the rest pending", async () => {
  const { mock, cwd, run } = await setUp(() => ({ outputTokens: 3000 }));
  const models = [{ model: mock.spec(), price: { input: 0, output: 100 } }];
  writeFileSync(join(cwd, "reqfuse.yaml"), JSON.stringify({ models }));
  const { code, stdout } = await cli([...run(mock.spec()), "--budget", "1", "--json"], { cwd });
  const { calls, spending } = JSON.parse(stdout);
  expect([code, calls.failed, calls.pending > 0]).toEqual([1, 0, true]);
  expect(spending.dollars).toBeCloseTo(mock.requests.length * 0.3);
  expect(spending.dollars).toBeGreaterThan(0);
  expect(spending.dollars).toBeLessThanOrEqual(1);
});

it("can be reviewed while it drafts, turns away a second run, and resumes after Ctrl-C", async () => {
  let hanging = true;
  const { mock, cwd, run } = await setUp(({ prompt }) => (hanging && prompt.includes('"K1"') ? "hang" : undefined));
  const first = startCli(run(mock.spec()), { cwd });
  onTestFinished(() => first.child.kill("SIGKILL"));
  const patiently = { timeout: 30_000 };
  await vi.waitUntil(() => mock.requests.length === 7, patiently);
  const { id } = await vi.waitUntil(async () => (await cliJson(["queue"], { cwd }))[0], patiently);
  await cliJson(["decide", id, "accept"], { cwd });
  expect(await cli(["run"], { cwd })).toMatchObject({ code: 1, stderr: expect.stringContaining("Another run") });

  first.child.kill("SIGINT");
  expect((await first.done).code).not.toBe(0);
  hanging = false;
  expect(await cliJson(["run"], { cwd })).toMatchObject({ calls: { done: 8, pending: 0 }, accepted: 1 });
  expect(mock.requests).toHaveLength(7 + 4);
});

it.runIf(process.platform !== "win32")("stops paying when the store cannot grow, and resumes once it can", async () => {
  const { mock, cwd, run } = await setUp(undefined, { controls: 30 });
  const limited = ["-c", 'ulimit -f 200 && exec "$@"', "sh", process.execPath, BIN, ...run(mock.spec())];
  const failure = await promisify(execFile)("/bin/sh", limited, {
    cwd,
    env: { XDG_CONFIG_HOME: process.env.XDG_CONFIG_HOME },
  }).catch((error) => error);
  expect(failure).toMatchObject({ code: 1, stderr: expect.stringMatching(/\nerror: .*disk.*\n$/) });
  expect(failure.stderr).not.toContain("bug in reqfuse");
  expect(mock.requests.length).toBeLessThan(60);
  expect((await cliJson(["run"], { cwd })).calls).toEqual({ done: 120, failed: 0, pending: 0 });
});

describe.runIf(available("openssl", spawnSync("openssl", ["version"]).status === 0))("a company's network", () => {
  async function listen(server) {
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close());
    return server.address().port;
  }

  function splice(socket, port) {
    const onward = connect(port, "127.0.0.1").on("error", () => socket.destroy());
    socket
      .on("error", () => onward.destroy())
      .pipe(onward)
      .pipe(socket);
  }

  /** The mock behind TLS with a private certificate, and a proxy that tunnels to it. */
  async function setUpNetwork() {
    const { mock, cwd, run } = await setUp();
    const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out ca.pem";
    spawnSync("openssl", `${request} -subj /CN=mock -addext subjectAltName=DNS:localhost`.split(" "), { cwd });
    const [key, cert] = ["key.pem", "ca.pem"].map((file) => readFileSync(join(cwd, file)));
    const port = await listen(createTlsServer({ key, cert }, (socket) => splice(socket, new URL(mock.url).port)));
    const tunnels = [];
    const proxy = createServer().on("connect", ({ url }, socket) => {
      tunnels.push(url);
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      splice(socket, port);
    });
    const address = `http://127.0.0.1:${await listen(proxy)}`;
    const env = { HTTPS_PROXY: address, HTTP_PROXY: address, NODE_EXTRA_CA_CERTS: join(cwd, "ca.pem") };
    const draft = (changes, ...others) =>
      cli(run(`compatible:secure@https://localhost:${port}/v1`, ...others), { cwd, env: { ...env, ...changes } });
    return { mock, port, tunnels, draft };
  }

  it("uses the proxy and the CA, but not for plain HTTP on this machine", async () => {
    const { mock, port, tunnels, draft } = await setUpNetwork();
    expect((await draft({}, mock.spec("plain"))).code).toBe(0);
    expect(new Set(tunnels)).toEqual(new Set([`localhost:${port}`]));
  });

  it("honours NO_PROXY, and names the variable for an unknown CA", async () => {
    const { tunnels, draft } = await setUpNetwork();
    const { stderr } = await draft({ NO_PROXY: "localhost", NODE_EXTRA_CA_CERTS: undefined });
    expect([stderr, tunnels]).toEqual([expect.stringContaining("NODE_EXTRA_CA_CERTS"), []]);
  });
});
