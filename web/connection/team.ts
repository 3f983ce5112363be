// On a team's server, a project's workbench is at /projects/KEY/.

import { hc, type InferResponseType } from "hono/client";
import { ACCOUNT_HEADER } from "../../src/domain/account-header.js";
import { isAtLeast, type Role } from "../../src/domain/roles.js";
import type { TeamApi } from "../../src/team/app.js";
import { ask, checkedFetch, type RequestError } from "./request.js";

/** Undefined under `reqfuse review`. */
export const HOSTED_PROJECT: string | undefined = /^\/projects\/([\w-]+)\/$/.exec(location.pathname)?.[1];

/** The account that this tab opened as. A browser's tabs share one cookie, which a later sign-in replaces. */
export let tabAccount: string | undefined;

/** With this, the server refuses a request that would act as anyone else. */
export const accountHeader = (): Record<string, string> => (tabAccount ? { [ACCOUNT_HEADER]: tabAccount } : {});

/** For signing in and asking who has, which any tab may do. */
export const session = hc<TeamApi>("/", { fetch: checkedFetch }).api;

/** The team's own routes. */
export const team = hc<TeamApi>("/", { headers: accountHeader, fetch: checkedFetch }).api;
export const teamProject = team.projects[":project"];

export type Me = InferResponseType<typeof team.me.$get>;
export type ProjectSettings = InferResponseType<typeof teamProject.settings.$get>;

/** Who is signed in now. The tab belongs to the first account that this finds. */
export async function signedIn(): Promise<Me> {
  const me = await ask(session.me.$get());
  tabAccount ??= me.id;
  return me;
}

/** Where to go back to after signing in. */
export const RETURN_TO = "return to";

/** As it was when the workbench opened. */
export let membership: { me: Me; settings: ProjectSettings } | undefined;

/** Whether to offer what takes a role. This only hides controls: the server enforces the role. */
export const may = (role: Role = "viewer"): boolean => !membership || isAtLeast(membership.settings.role, role);

/** False if the browser is leaving for the team's pages, which sign it in or say why it cannot enter. */
export async function enterProject(project: string): Promise<boolean> {
  try {
    const [me, settings] = await Promise.all([signedIn(), ask(teamProject.settings.$get({ param: { project } }))]);
    membership = { me, settings };
    return true;
  } catch (error) {
    if ((error as RequestError).code === "signed-out") sessionStorage.setItem(RETURN_TO, location.href);
    location.replace(`/#project?key=${project}`);
    return false;
  }
}
