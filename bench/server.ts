// Two servers on PostgreSQL under a team's load, on loopback: latency, memory, and what a kill and a restart lose.
import { execFileSync } from "node:child_process";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { groupBy, unique } from "../src/domain/collections.js";
import { startPostgres } from "../test/support/postgres.js";
import { type Client, invite, signInWith, spawnServer } from "../test/support/team-client.js";
import { type Acknowledgement, applyLoad, fetchQueue, type Reviewer } from "./server/load.js";
import { addCopies, templateProject } from "./server/projects.js";
import { printTable, scratchFolder, timed } from "./support/measure.js";

const { values } = parseArgs({
  options: { projects: { type: "string", default: "200" }, seconds: { type: "string", default: "30" } },
});
const [PROJECTS, SECONDS, REVIEWERS] = [Number(values.projects), Number(values.seconds), 50];

type Server = Awaited<ReturnType<typeof spawnServer>>;

const cluster = await startPostgres();
const database = await cluster.createDatabase();
const servers: Server[] = [];

async function serve(): Promise<Server> {
  servers.push(await spawnServer(["--data", scratchFolder(), "--database", database]));
  return servers.at(-1) as Server;
}

function latencies(name: string, times: number[]): (string | number)[] {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number): number => Math.round(sorted[Math.ceil(share * sorted.length) - 1] ?? Number.NaN);
  return [name, sorted.length, at(0.5), at(0.95), at(1)];
}

/** Of a fresh server that has shown the portfolio, once every project has its summary. */
async function idleMegabytes(admin: Client): Promise<number> {
  const deadline = Date.now() + 600_000;
  while ((await admin.ask("GET /projects")).some(({ updating }: { updating: boolean }) => updating))
    if (Date.now() > deadline) throw new Error("The summaries were never finished.");
  const fresh = await serve();
  await admin.at(fresh.url).ask("GET /projects");
  const kilobytes = Number(execFileSync("ps", ["-o", "rss=", "-p", String(fresh.pid)]));
  await fresh.stop();
  return Math.round(kilobytes / 1024);
}

async function portfolioTimes(admin: Client): Promise<number[]> {
  const times: number[] = [];
  for (const end = Date.now() + 1000 * SECONDS; Date.now() < end; await setTimeout(3000))
    times.push(1000 * (await timed(() => admin.ask("GET /projects"))));
  return times;
}

async function audit(admin: Client, acknowledged: Acknowledgement[]): Promise<[lost: number, doubled: number]> {
  const stored: { batch: string }[] = [];
  for (const key of unique(acknowledged.map(({ project }) => project)))
    stored.push(...(await admin.ask(`GET /projects/${key}/history?last=1000000`)).entries);
  const copies = groupBy(stored, ({ batch }) => batch);
  return [acknowledged.filter(({ batch }) => !copies.has(batch)).length, stored.length - copies.size];
}

try {
  const [first, second] = [await serve(), await serve()];
  const admin = (await signInWith(first.url, first.setupUrl)).at(second.url);
  const { archive, candidates } = await templateProject();
  const keys = await addCopies(database, archive, 1);
  const memory = [[1, await idleMegabytes(admin)]];
  keys.push(...(await addCopies(database, archive, PROJECTS - 1)));
  memory.push([PROJECTS, await idleMegabytes(admin)]);
  printTable(`Projects of ${candidates.length} candidates, all idle`, ["projects", "server's memory, MB"], memory);

  // Two reviewers share a project, each through another server, so that every write has to catch up with the other's.
  const reviewers: Reviewer[] = [];
  for (let index = 0; index < REVIEWERS; index++) {
    const project = keys[Math.floor(index / 2) % keys.length] as string;
    const person = await invite(first.url, admin, `Reviewer ${index}`, { [project]: "reviewer" });
    const clients = (index % 2 ? [first, second] : [second, first]).map(({ url }) => person.at(url));
    reviewers.push({ clients, project, candidates: candidates.filter((_, place) => place % 2 === index % 2) });
    await fetchQueue(reviewers[index] as Reviewer);
  }

  const [steady, portfolio] = await Promise.all([applyLoad(reviewers, SECONDS), portfolioTimes(admin)]);
  const withTabs = await applyLoad(reviewers, SECONDS, true);
  async function disturb(): Promise<void> {
    await setTimeout((1000 * SECONDS) / 3);
    await first.stop("SIGKILL");
    await setTimeout((1000 * SECONDS) / 3);
    await cluster.restart();
  }
  const [disturbed] = await Promise.all([applyLoad(reviewers, SECONDS), disturb()]);
  const timesOf = (made: Acknowledgement[]): number[] => made.map(({ ms }) => ms);
  printTable(
    `${REVIEWERS} reviewers who each decide once a second, for ${SECONDS} s a row`,
    ["what", "count", "median, ms", "p95, ms", "longest, ms"],
    [
      latencies("A decision", timesOf(steady)),
      latencies("The portfolio, meanwhile", portfolio),
      latencies("A decision, while every reviewer's tab also follows the queue", timesOf(withTabs)),
      latencies("A decision, while a server is killed and the database crashes", timesOf(disturbed)),
    ],
  );

  const acknowledged = [...steady, ...withTabs, ...disturbed];
  const [lost, doubled] = await audit(admin, acknowledged);
  printTable("Afterwards", ["acknowledged", "lost", "doubled"], [[acknowledged.length, lost, doubled]]);
  if (lost + doubled > 0) process.exitCode = 1;
} finally {
  await Promise.all(servers.map((server) => server.stop("SIGKILL")));
  await cluster.stop();
}
