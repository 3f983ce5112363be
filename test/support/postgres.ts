import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import pg from "pg";
import { available } from "./shared.js";

const DEBIAN = "/usr/lib/postgresql";
const programs = [
  ...(existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, "bin")) : []),
  ...(process.env.PATH ?? "").split(delimiter),
].find((folder) => existsSync(join(folder, "initdb")));

export const hasPostgres = (): boolean => available("PostgreSQL's initdb", programs !== undefined);

export const postgresProgram = (name: string): string => join(programs ?? "", name);

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as { port: number };
  await once(server.close(), "close");
  return port;
}

/** A cluster of its own, in a scratch folder and on loopback. */
export async function startPostgres() {
  const folder = mkdtempSync(join(tmpdir(), "reqfuse-postgres-"));
  // PostgreSQL refuses to run as root.
  const idOf = (flag: string) => Number(execFileSync("id", [flag, "postgres"]));
  const user = process.getuid?.() === 0 ? { uid: idOf("-u"), gid: idOf("-g") } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder, stdio: "ignore" as const };
  execFileSync(postgresProgram("initdb"), ["-D.", "-Ureqfuse", "-Atrust", "-EUTF8", "--no-sync"], options);
  const port = await freePort();
  const urlOf = (database: string) => `postgres://reqfuse@127.0.0.1:${port}/${database}`;

  async function run(sql: string) {
    const client = new pg.Client(urlOf("postgres"));
    await client.connect();
    await client.query(sql).finally(() => client.end());
  }
  async function start() {
    const child = spawn(postgresProgram("postgres"), ["-D.", `-p${port}`, "-h127.0.0.1", "-k", ""], options);
    const ended = once(child, "exit");
    while (await run("SELECT 1").catch(() => true)) {
      if (child.exitCode !== null) throw new Error("PostgreSQL did not start.");
      await setTimeout(50);
    }
    // An immediate shutdown, after which it recovers as from a crash.
    return () => child.kill("SIGQUIT") && ended;
  }

  let crash = await start();
  return {
    /** The URL of a new, empty database. */
    async createDatabase() {
      const name = `d${randomUUID().replaceAll("-", "")}`;
      await run(`CREATE DATABASE ${name}`);
      return urlOf(name);
    },
    async restart() {
      await crash();
      crash = await start();
    },
    async stop() {
      await crash();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
