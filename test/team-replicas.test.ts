import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { renameSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { cli } from "./support/cli.js";
import { startMockModel } from "./support/mock-model.js";
import { hasPostgres, postgresProgram, startPostgres } from "./support/postgres.js";
import { scratch } from "./support/scratch.js";
import { addDraftable, addProject, decide, runOf } from "./support/team.js";
import { type Client, signInWith, spawnServer } from "./support/team-client.js";

async function serve(database?: string, data = scratch()) {
  const server = await spawnServer(["--data", data, ...(database ? ["--database", database] : [])]);
  onTestFinished(async () => void (await server.stop("SIGKILL")));
  return { ...server, data };
}

/** Comments without a pause, as the workbench sends them: a batch is sent again, to any server, until it is acknowledged. */
function keepWorking(clients: Client[], key: string) {
  const acknowledged: string[] = [];
  let working = true;
  const workers = [0, 1, 2].map(async (turn) => {
    while (working) {
      const batch = randomUUID();
      const body = { batch, requests: [{ kind: "comment", candidate: "A#1", text: batch }] };
      const send = () => (clients[turn++ % clients.length] as Client).status(`POST /projects/${key}/decisions`, body);
      while ((await send().catch(() => 0)) !== 200) await setTimeout(50);
      acknowledged.push(batch);
    }
  });
  return {
    acknowledged,
    async more() {
      const wanted = acknowledged.length + 15;
      await expect.poll(() => acknowledged.length).toBeGreaterThan(wanted);
    },
    async stop() {
      working = false;
      await Promise.all(workers);
    },
  };
}

const commentsIn = async (client: Client, key: string): Promise<string[]> =>
  (await client.ask(`GET /projects/${key}/discussion?id=A%231`)).comments.map(({ text }) => text);

/** What is restored is the log as it was at one moment, and holds all that was acknowledged before the backup began. */
async function backUpUnderLoad(server, backUp: () => Promise<unknown>, restore: () => Promise<{ url: string }>) {
  const admin = await signInWith(server.url, server.setupUrl);
  const key = await addProject(admin);
  const work = keepWorking([admin], key);
  await work.more();
  const before = [...work.acknowledged];
  await backUp();
  await work.more();
  await work.stop();
  const restored = admin.at((await restore()).url);
  const comments = await commentsIn(restored, key);
  expect(comments).toEqual(expect.arrayContaining(before));
  expect(comments).toEqual((await commentsIn(admin, key)).slice(0, comments.length));
  expect(await restored.status(`POST /projects/${key}/imports/preview`, { files: ["inputs/drafts.jsonl"] })).toBe(200);
  expect((await decide(restored, key, { kind: "accept", candidate: "A#1" })).status).toBe(200);
}

/** A run whose model answers three calls, and leaves the others open until `release` is called. */
async function stalledRun(admin: Client) {
  let stalled = true;
  const mock = await startMockModel({ handler: ({ index }) => (stalled && index >= 3 ? "hang" : undefined) });
  onTestFinished(mock.close);
  const { key, form } = await addDraftable(admin, mock);
  await admin.ask(`POST /projects/${key}/run`, form);
  await expect.poll(async () => (await runOf(admin, key)).progress?.done).toBe(3);
  async function expectFinished(client: Client) {
    await expect
      .poll(async () => (await runOf(client, key).catch(() => ({}))).phase, { timeout: 30_000 })
      .toBe("finished");
    const { calls, spending } = (await client.ask(`GET /projects/${key}/overview`)).status;
    expect([calls.pending, calls.failed]).toEqual([0, 0]);
    expect(spending.replies).toBe(calls.done);
    expect(3 + mock.requests.length - sentBefore).toBe(calls.done);
  }
  let sentBefore = 0;
  function release() {
    [stalled, sentBefore] = [false, mock.requests.length];
  }
  return { key, form, release, expectFinished };
}

describe("one server on SQLite", () => {
  test("is backed up while people work, and restored", async () => {
    const [server, target] = [await serve(), scratch()];
    const backUp = async () =>
      expect(await cli(["admin", "backup", join(target, "copy"), "--data", server.data])).toMatchObject({ code: 0 });
    await backUpUnderLoad(server, backUp, () => {
      renameSync(join(target, "copy"), join(target, "team.db"));
      return serve(undefined, target);
    });
  });

  test("shuts down cleanly with a stream open, and takes its run up at the next start", async () => {
    const server = await serve();
    const admin = await signInWith(server.url, server.setupUrl);
    const run = await stalledRun(admin);
    const events = await admin.call(`GET /projects/${run.key}/events`);
    expect((await server.stop()).code).toBe(0);
    expect(await events.text()).toContain("data: changed");
    run.release();
    await run.expectFinished(admin.at((await serve(undefined, server.data)).url));
  });
});

describe.runIf(hasPostgres())("two servers on PostgreSQL", () => {
  let cluster: Awaited<ReturnType<typeof startPostgres>>;
  beforeAll(async () => {
    cluster = await startPostgres();
    return cluster.stop;
  });

  async function pair() {
    const database = await cluster.createDatabase();
    const [first, second] = await Promise.all([serve(database), serve(database)]);
    const admin = await signInWith(first.url, first.setupUrl);
    await expect(signInWith(second.url, second.setupUrl, "Eve")).rejects.toThrow(/has an administrator/);
    return { first, second, here: admin, there: admin.at(second.url) };
  }

  test("a decision on one is announced, shown and found on the other", async () => {
    const { here, there } = await pair();
    const key = await addProject(here);
    const { version } = (await there.ask(`GET /projects/${key}/queue`)).queue;
    const events = (await there.call(`GET /projects/${key}/events`)).body?.getReader();
    await events?.read();
    await decide(here, key, { kind: "accept", candidate: "A#1" });
    expect((await events?.read())?.done).toBe(false);
    const { rows } = (await there.ask(`GET /projects/${key}/queue?since=${version}`)).queue;
    expect(rows).toMatchObject([{ id: "A#1", status: "accepted" }]);
    const late = { seen: 0, requests: [{ kind: "reject", candidate: "A#1" }] };
    expect(await there.status(`POST /projects/${key}/decisions`, late)).toBe(409);
    expect((await there.ask("GET /search?text=manifest")).hits).toMatchObject([{ label: "REQ-001" }]);
    expect(await there.ask("GET /projects")).toMatchObject([{ counts: { requirements: 1 } }]);
    await events?.cancel();
  });

  test("a run outlives its server, and buys no stored reply twice", async () => {
    const { first, here, there } = await pair();
    const run = await stalledRun(here);
    expect(await there.status(`POST /projects/${run.key}/run`, run.form)).toBe(409);
    run.release();
    await first.stop("SIGKILL");
    await run.expectFinished(there);
  });

  test("a run outlives a restart of the database", async () => {
    const { here, there } = await pair();
    const run = await stalledRun(here);
    run.release();
    await cluster.restart();
    await run.expectFinished(there);
  });

  test("a run is stopped from the other server", async () => {
    const { here, there } = await pair();
    const { key } = await stalledRun(here);
    expect(await there.ask(`DELETE /projects/${key}/run`)).toMatchObject({ phase: "stopped" });
  });

  test("no acknowledged decision is lost or doubled when a server is killed and the database restarts", async () => {
    const { first, here, there } = await pair();
    const key = await addProject(here);
    const work = keepWorking([here, there], key);
    await work.more();
    await first.stop("SIGKILL");
    await work.more();
    await cluster.restart();
    await work.more();
    await work.stop();
    expect((await commentsIn(there, key)).sort()).toEqual(work.acknowledged.sort());
  });

  test("without its database, a server says that it is unhealthy, and logs nothing but JSON", async () => {
    const database = await cluster.createDatabase();
    const server = await serve(database);
    const admin = await signInWith(server.url, server.setupUrl);
    const [maintenance, name] = [database.replace(/\w+$/, "postgres"), database.split("/").at(-1) ?? ""];
    await promisify(execFile)(postgresProgram("dropdb"), ["--force", `--maintenance-db=${maintenance}`, name]);
    expect([(await fetch(`${server.url}/healthz`)).status, await admin.status("GET /projects")]).toEqual([503, 500]);
    const { code, stderr } = await server.stop();
    const lines = stderr
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect([code, lines]).toEqual([
      0,
      expect.arrayContaining([expect.objectContaining({ level: "error", status: 500 })]),
    ]);
  });

  test("pg_dump backs it up while people work, and pg_restore restores it", async () => {
    const [source, target, file] = [
      await cluster.createDatabase(),
      await cluster.createDatabase(),
      join(scratch(), "dump"),
    ];
    const run = (program, ...args) => promisify(execFile)(postgresProgram(program), args);
    await backUpUnderLoad(
      await serve(source),
      () => run("pg_dump", "--format=custom", `--file=${file}`, source),
      () => run("pg_restore", `--dbname=${target}`, file).then(() => serve(target)),
    );
  });
});
