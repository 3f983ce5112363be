import type { Environment } from "../models/transport.js";
import type { Feed } from "./feed.js";
import type { Runner } from "./runner.js";
import type { Workspace } from "./workspace.js";

/** What the routes work with. */
export interface Services {
  workspace: Workspace;
  runner: Runner;
  feed: Feed;
  /** Who decides, unless a request says otherwise. */
  user: string;
  /** The only source of keys. */
  env: Environment;
}
