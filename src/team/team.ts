import type { EventEmitter } from "node:events";
import type { Context } from "hono";
import { ReqfuseError } from "../domain/errors.js";
import type { TeamEnv } from "./gate.js";
import type { HostedProject } from "./hosted-project.js";
import type { OpenProjects } from "./open-projects.js";
import type { Provider } from "./openid.js";
import { noSuchProject, type ProjectHead, readHead } from "./projects.js";
import type { Server } from "./server.js";
import type { WorkingCopy } from "./working-copy.js";

/** What the team's routes work with. */
export interface Team extends Server {
  projects: OpenProjects;
  /** Emits "project KEY" when any server has changed that project. */
  changes: EventEmitter;
  provider: Provider | undefined;
  options: { url?: string; trustProxy?: boolean; sessionDays: number; rateLimit: number };
}

/** Where users reach the server. With no URL it is on loopback, and the request's host has been checked to be so. */
export const originOf = ({ options }: Team, context: Context): string =>
  options.url ?? `http://${context.req.header("Host")}`;

/** Runs work on the project of an authorised request, as its caller. */
export function inProject<Result>(
  team: Team,
  { var: { head, caller, role } }: Context<TeamEnv>,
  work: (project: HostedProject) => Promise<Result>,
): Promise<Result> {
  return team.projects.use(head.key, (project) =>
    project
      .enter(head, { caller, role }, () => work(project))
      .catch((error) => Promise.reject(withoutFolder(error, project.files))),
  );
}

/** Runs the server's own work on a project, which can decide nothing, and does not keep the project in memory. */
export async function inBackground<Result>(
  team: Team,
  key: string,
  work: (project: HostedProject, head: ProjectHead) => Promise<Result>,
): Promise<Result> {
  const head = await readHead(team.database, key, null);
  if (!head) throw noSuchProject();
  return team.projects.use(key, (project) => project.enter(head, undefined, () => work(project, head)), 0);
}

function withoutFolder(error: unknown, files: WorkingCopy): unknown {
  if (!(error instanceof ReqfuseError)) return error;
  const [message, fields] = JSON.parse(files.withoutFolder(JSON.stringify([error.message, error.fields])));
  return new ReqfuseError(message, { ...fields, code: error.code, cause: error.cause });
}
