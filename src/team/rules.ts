// Who may do what. A route or a kind of decision that is not listed here is refused to everyone.
import { APPROVER_DECISIONS, type Role } from "../domain/roles.js";
import type { KindName } from "../review/decision.js";

/** Besides the roles: anyone at all, and anyone with a session or a token. */
export type Rule = Role | "anyone" | "signed-in";

/** The workbench's routes, as src/server/routes.ts has them, each with the least role that may use it. */
export const WORKBENCH_RULES: Record<string, Role> = {
  "GET /session": "viewer",
  "GET /queue": "viewer",
  "GET /candidate": "viewer",
  "GET /parameters": "viewer",
  "GET /overview": "viewer",
  "GET /history": "viewer",
  "GET /overruled": "viewer",
  "GET /discussion": "viewer",
  "GET /setup": "viewer",
  "GET /unfinished": "viewer",
  "GET /imports": "viewer",
  "GET /formats": "viewer",
  "GET /export": "viewer",
  "POST /export": "viewer",
  "POST /report": "viewer",
  "GET /specification": "viewer",
  "GET /baselines": "viewer",
  "GET /diff": "viewer",
  "GET /diff/document": "viewer",
  "GET /check": "viewer",
  "GET /system": "viewer",
  "POST /diagram": "viewer",
  "GET /changes": "viewer",
  "GET /mappings": "viewer",
  "GET /suggestions": "viewer",

  "POST /decisions": "reviewer",
  "POST /preview": "reviewer",
  "POST /uploads": "reviewer",
  "POST /table": "reviewer",
  "POST /imports": "reviewer",
  "POST /imports/preview": "reviewer",
  "POST /baselines": "reviewer",
  "POST /rewordings": "reviewer",
  "POST /describe": "reviewer",
  "POST /figure/image": "reviewer",

  "POST /figure/correction": "owner",
  "POST /reuse": "owner",
  "POST /catalog": "owner",
  "POST /estimate": "owner",
  "POST /run": "owner",
  "DELETE /run": "owner",
  "POST /imports/undo": "owner",
  "GET /purge": "owner",
  "POST /purge": "owner",
};

/** The least role that may make each kind of decision. To undo or redo one takes its role too. */
export const DECISION_RULES: Partial<Record<KindName, Role>> = {
  accept: "reviewer",
  reject: "reviewer",
  defer: "reviewer",
  reopen: "reviewer",
  "duplicate-of": "reviewer",
  edit: "reviewer",
  merge: "reviewer",
  split: "reviewer",
  lead: "reviewer",
  set: "reviewer",
  note: "reviewer",
  confirm: "reviewer",
  add: "reviewer",
  "not-applicable": "reviewer",
  applicable: "reviewer",
  parameter: "reviewer",
  retire: "reviewer",
  "keep-wording": "reviewer",
  evidence: "reviewer",
  "withdraw-evidence": "reviewer",
  trace: "reviewer",
  untrace: "reviewer",
  covered: "reviewer",
  inherit: "reviewer",
  element: "reviewer",
  join: "reviewer",
  zone: "reviewer",
  flow: "reviewer",
  threat: "reviewer",
  remove: "reviewer",
  link: "reviewer",
  answer: "reviewer",
  "scope-note": "reviewer",
  "name-system": "reviewer",
  "link-issue": "reviewer",
  "unlink-issue": "reviewer",
  suggest: "reviewer",
  take: "reviewer",
  dismiss: "reviewer",
  assign: "reviewer",
  comment: "reviewer",
  undo: "reviewer",
  redo: "reviewer",

  ...APPROVER_DECISIONS,
};

export const PROJECT_PATH = "/api/projects/:project";

const inProject = (rules: Record<string, Role>): Record<string, Role> =>
  Object.fromEntries(Object.entries(rules).map(([route, role]) => [route.replace(" ", ` ${PROJECT_PATH}`), role]));

/** Every route of the team's server. */
export const ROUTE_RULES: Record<string, Rule> = {
  // The web app's own files, which hold nothing of any project.
  "GET /": "anyone",
  "GET /projects/:project/": "anyone",
  "GET /assets/*": "anyone",
  "GET /icon.svg": "anyone",
  "GET /healthz": "anyone",
  "GET /api/sign-in": "anyone",
  "POST /api/sign-in": "anyone",
  "GET /auth/callback": "anyone",

  "GET /api/me": "signed-in",
  "POST /api/sign-out": "signed-in",
  "GET /api/projects": "signed-in",
  "GET /api/waiting": "signed-in",
  "GET /api/search": "signed-in",

  "GET /api/credentials": "signed-in",
  "POST /api/credentials": "signed-in",
  "DELETE /api/credentials/:id": "signed-in",

  "GET /api/accounts": "administrator",
  "POST /api/accounts": "administrator",
  "PATCH /api/accounts/:id": "administrator",
  "POST /api/accounts/:id/link": "administrator",
  "DELETE /api/accounts/:id/credentials": "administrator",
  "GET /api/models": "administrator",
  "PUT /api/models": "administrator",
  "DELETE /api/models": "administrator",
  "POST /api/projects": "administrator",
  "POST /api/archives": "administrator",

  ...inProject({
    ...WORKBENCH_RULES,
    "GET /events": "viewer",
    "GET /report": "viewer",
    "POST /mcp": "viewer",
    "GET /settings": "viewer",
    "PUT /settings": "owner",
    "GET /people": "owner",
    "PUT /members/:id": "owner",
    "DELETE /members/:id": "owner",
    "GET /uploads": "owner",
    "DELETE /uploads": "owner",
    "GET /archive": "owner",
    "PUT /limits": "administrator",
    "DELETE ": "administrator",
  }),
};

/** A token that could make another, a sign-in link or an administrator would never expire. */
export const needsSession = (route: string): boolean =>
  / \/api\/credentials|^(POST|PATCH) \/api\/accounts\/:id/.test(route);
