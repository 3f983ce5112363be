import type { Environment } from "../models/transport.js";
import type { Feed } from "./feed.js";
import type { Runner } from "./runner.js";
import type { Workspace } from "./workspace.js";

/** What the routes work with. */
export interface Services {
  workspace: Pick<Workspace, "folder" | "hasProject" | "isOpen" | "project">;
  runner: Pick<Runner, "state" | "isStarting" | "start" | "stop">;
  feed: Feed;
  /** Who decides, unless a request says otherwise. On a team's server, the request's sandbox says. */
  user?: string;
  /** The only source of keys. */
  env: Environment;
}
