import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { resolve } from "node:path";
import { getRequestListener } from "@hono/node-server";
import { currentUser } from "../app/project/decisions.js";
import type { OpenOptions } from "../app/project/project.js";
import { digest } from "../domain/digest.js";
import type { Environment } from "../models/transport.js";
import { createApp } from "./app.js";
import { Feed } from "./feed.js";
import { builtWebApp, listen } from "./listen.js";
import { Runner } from "./runner.js";
import { newSecret, Ticket } from "./tickets.js";
import { Workspace } from "./workspace.js";

export interface WorkbenchOptions extends OpenOptions {
  /** The project's folder, which need not hold a project yet. Default: the current one. */
  project?: string;
  /** 0 takes any free port. Default: 4870, or any free one if that is taken. */
  port?: number;
  /** Who decides. Default: the operating system's user. */
  by?: string;
  /** Where keys are looked up. Default: `process.env`. */
  env?: Environment;
}

interface Workbench {
  /** Carries the token. */
  url: string;
  /** Leads to `url` once. For a command line, which the machine's other users can read. */
  launchUrl: string;
  /** Stops any run gracefully, then the server. */
  close(): Promise<void>;
}

const HOST = "127.0.0.1";
const USUAL_PORT = 4870;

/** Serves the review workbench on loopback. */
export async function serveWorkbench(options: WorkbenchOptions = {}): Promise<Workbench> {
  const { project: folder = ".", port, by, env = process.env, method, weights } = options;
  const webRoot = builtWebApp();
  const workspace = new Workspace(folder, { method, weights });
  const runner = new Runner();
  // The first part names the folder, so that a tab left open takes a later server's token only for the same project.
  const token = `${digest(resolve(folder))}.${newSecret()}`;
  const launch = new Ticket<string>("/launch");
  const services = { workspace, runner, feed: new Feed(), env, user: by?.trim() || currentUser() };
  const app = createApp(services, { token, launch, webRoot });
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));

  try {
    // A damaged project is refused here, and a sound one is ranked before the first page asks for it.
    if (workspace.hasProject) services.feed.since(await workspace.project(), undefined);
    const listenOn = (wanted: number) => listen(server, wanted, HOST);
    await (port === undefined ? listenOn(USUAL_PORT).catch(() => listenOn(0)) : listenOn(port));
  } catch (error) {
    await workspace.close();
    throw error;
  }

  const origin = `http://${HOST}:${(server.address() as AddressInfo).port}`;
  const page = `/#token=${token}`;
  return {
    url: origin + page,
    launchUrl: origin + launch.issue(page),
    async close() {
      server.close();
      server.closeAllConnections();
      await runner.stop();
      await workspace.close();
    },
  };
}
