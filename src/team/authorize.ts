import { ReqfuseError } from "../domain/errors.js";
import { isAtLeast, type Role } from "../domain/roles.js";
import type { Decision } from "../review/decision.js";
import type { Session } from "../store/database.js";
import type { Store } from "../store/store.js";
import { authorsOf } from "./authors.js";
import { type Caller, roleOf } from "./credentials.js";
import { noSuchProject, type ProjectHead, readHead } from "./projects.js";
import { DECISION_RULES, needsSession, PROJECT_PATH, ROUTE_RULES } from "./rules.js";
import type { ProjectSettings } from "./settings.js";

interface Request {
  /** Its method and its pattern, as in the rules. */
  route: string;
  project?: string;
  caller?: Caller;
}

/** What a request was let in with. */
export interface Grant {
  role?: Role;
  head?: ProjectHead;
}

const forbidden = (message: string): ReqfuseError => new ReqfuseError(message, { code: "forbidden" });

function requireRole(role: Role | undefined, least: Role | undefined): void {
  if (!least) throw forbidden("This server does not allow that action.");
  if (isAtLeast(role, least)) return;
  throw forbidden(`That requires the role of ${least}${role ? `, and yours is ${role}` : ""}.`);
}

/** Every request passes through here, streams and downloads too. It throws unless a rule allows the request. */
export async function authorize(session: Session, { route, project, caller }: Request): Promise<Grant> {
  const rule = ROUTE_RULES[route];
  if (rule === "anyone") return {};
  if (!caller) throw new ReqfuseError("You are not signed in, or your sign-in has ended.", { code: "signed-out" });
  // The other routes give the description away, which an agent would pass on to its own model.
  if (caller.credential.agent && route !== `POST ${PROJECT_PATH}/mcp`)
    throw forbidden("An agent's token gives access only to the MCP tools.");
  if (needsSession(route) && caller.credential.kind !== "session")
    throw forbidden("That cannot be done with an API token. Sign in instead.");
  if (rule === "signed-in") return {};

  const head = project === undefined ? undefined : await readHead(session, project, caller.account.id);
  const role = roleOf(caller, project, head?.membership);
  // The same whether or not there is such a project.
  if (project !== undefined && !role) throw forbidden("You are not a member of that project.");
  requireRole(role, rule);
  if (project !== undefined && !head) throw noSuchProject();
  return { role, head };
}

export interface Decider {
  account: Caller["account"];
  role: Role;
  settings: ProjectSettings;
}

const wasWithdrawn = ({ number, by }: Decision, log: readonly Decision[]): boolean =>
  log.findLast((entry) => entry.kind === "undo" && entry.decision === number)?.by === by;

/** Every decision passes through here on its way into the log, whether a request, an import or a worksheet made it. */
export function authorizeDecision(
  decider: Decider | undefined,
  decision: Decision,
  { log, store }: { log: readonly Decision[]; store: Store },
): void {
  if (!decider || decision.actor.id !== decider.account.id || decision.by !== decider.account.name)
    throw forbidden("You can only make decisions in your own name.");
  const { role, settings } = decider;
  requireRole(role, DECISION_RULES[decision.kind]);
  const target = decision.kind === "undo" || decision.kind === "redo" ? log[decision.decision - 1] : undefined;
  if (target) requireRole(role, DECISION_RULES[target.kind]);

  const made = decision.kind === "redo" ? target : decision;
  // A redone decision is in force again under its original author's name.
  if (made && made.by !== decision.by && (made.kind === "approve" || wasWithdrawn(made, log)))
    throw forbidden(`Only ${made.by} can make that decision again.`);
  if (
    made?.kind === "approve" &&
    settings.independentApproval &&
    authorsOf(made.baseline, store.baselines.all(), log).includes(made.by)
  )
    throw forbidden(
      `You made baseline ${made.baseline} or wrote some of its changes, and this project requires that someone else approves it.`,
    );
  if (decision.kind === "assign" && decision.to !== null) {
    const choices = settings.members.filter((member) => isAtLeast(member.role, "reviewer")).map(({ name }) => name);
    if (!choices.includes(decision.to))
      throw new ReqfuseError(`${decision.to} is not among the project's reviewers.`, { choices });
  }
}
