import { EventEmitter, once, setMaxListeners } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import type { DestinationStream } from "pino";
import { ReqfuseError } from "../domain/errors.js";
import type { Environment } from "../models/transport.js";
import { isLoopback } from "../server/guards.js";
import { builtWebApp, listen } from "../server/listen.js";
import { lockProject } from "../store/local/lock.js";
import { hasAdministrator } from "./accounts.js";
import { createTeamApp } from "./app.js";
import { type DataOptions, openTeamDatabase } from "./database.js";
import { createLog } from "./log.js";
import { maintain } from "./maintenance.js";
import { OpenProjects } from "./open-projects.js";
import { Provider, type ProviderOptions } from "./openid.js";
import { issueLink } from "./sign-in.js";
import type { Team } from "./team.js";
import { makeWorkFolder } from "./working-copy.js";

export interface TeamOptions extends DataOptions {
  /** The address to listen on. Default: 127.0.0.1. */
  host?: string;
  /** 0 takes any free port. Default: 4871. */
  port?: number;
  /** Where users reach it, if that is not on loopback. */
  url?: string;
  /** Takes a client's address from the last entry of X-Forwarded-For. */
  trustProxy?: boolean;
  /** Default: none, and people sign in by links. */
  openid?: ProviderOptions;
  /** How long a sign-in lasts. Default: 14. */
  sessionDays?: number;
  /** The most requests a minute from one account to one server. Default: 6,000. */
  rateLimit?: number;
  /** The most megabytes of uploads in one project. Default: 400, which leaves room to pack it. */
  quota?: number;
  /** Where keys are looked up. Default: `process.env`. */
  env?: Environment;
  /** Takes lines of JSON. Default: standard error. */
  log?: DestinationStream;
}

interface TeamServer {
  url: string;
  /** Makes the first administrator, once. Absent when there is one. */
  setupUrl?: string;
  /** Finishes the requests in progress, and leaves its runs for another server or its own next start. */
  close(): Promise<void>;
}

const USUAL_PORT = 4871;
const GRACE_MS = 8000;

/** Serves a team's projects. */
export async function serveTeam(options: TeamOptions): Promise<TeamServer> {
  const { host = "127.0.0.1", port = USUAL_PORT, sessionDays = 14, rateLimit = 6000, trustProxy } = options;
  const hostInUrl = host.includes(":") ? `[${host}]` : host;
  const url = publicOrigin(options.url, hostInUrl);
  const provider = options.openid && new Provider(options.openid);
  const webRoot = builtWebApp();
  const log = createLog(options.log ?? process.stderr);
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const undo: (() => unknown)[] = [];
  async function close(): Promise<void> {
    closing.abort();
    for (const step of undo.splice(0).reverse()) await step();
  }

  try {
    const database = await openTeamDatabase(options);
    undo.push(() => database.close());
    if (options.database === undefined) undo.push(lockDataFolder(options.data));
    const work = makeWorkFolder(options.data);
    const server = {
      database,
      env: options.env ?? process.env,
      workFolder: work.folder,
      quota: (options.quota ?? 400) * 2 ** 20,
      log,
      closing: closing.signal,
    };
    const [projects, changes] = [new OpenProjects(server), new EventEmitter().setMaxListeners(0)];
    undo.push(work.remove, () => projects.close());
    await database.listen((project) => changes.emit(`project ${project}`));
    const team: Team = { ...server, projects, changes, provider, options: { url, trustProxy, sessionDays, rateLimit } };

    const http = createServer(getRequestListener(createTeamApp(team, webRoot).fetch, { overrideGlobalObjects: false }));
    await listen(http, port, host);
    const maintained = maintain(team);
    undo.push(
      () => maintained,
      () => drain(http),
    );

    const { port: actualPort } = http.address() as AddressInfo;
    const origin = url ?? `http://${hostInUrl}:${actualPort}`;
    const setup = (await hasAdministrator(database)) ? undefined : await issueLink(database, null);
    log.info({ host, port: actualPort }, "listening");
    return { url: origin, setupUrl: setup && origin + setup.path, close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** Sessions and descriptions cross the network only under TLS. */
function publicOrigin(given: string | undefined, host: string): string | undefined {
  if (given === undefined) {
    if (isLoopback(host)) return undefined;
    throw new ReqfuseError("To accept connections from other machines, the server needs its public https address.", {
      setting: "url",
    });
  }
  const url = URL.canParse(given) ? new URL(given) : undefined;
  const isSafe = url?.protocol === "https:" || (url?.protocol === "http:" && isLoopback(url.host));
  if (isSafe && url.href === `${url.origin}/`) return url.origin;
  throw new ReqfuseError("The server's address must be https, with no path, as in https://reqfuse.example.com.");
}

function lockDataFolder(data: string): () => void {
  try {
    return lockProject(data);
  } catch (cause) {
    throw new ReqfuseError(`Another server is using ${data}. Only PostgreSQL can be shared.`, {
      code: "conflict",
      cause,
    });
  }
}

async function drain(http: ReturnType<typeof createServer>): Promise<void> {
  const idle = setInterval(() => http.closeIdleConnections(), 50);
  const overdue = setTimeout(() => http.closeAllConnections(), GRACE_MS);
  await once(http.close(), "close");
  clearInterval(idle);
  clearTimeout(overdue);
}
