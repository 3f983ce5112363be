// Sessions, API tokens and sign-in links are all a random secret that is stored as its hash, and that expires.
import { createHash, randomUUID } from "node:crypto";
import { ReqfuseError } from "../domain/errors.js";
import { isAtLeast, type Role } from "../domain/roles.js";
import { newSecret } from "../server/tickets.js";
import type { Session } from "../store/database.js";

export interface Credential {
  id: string;
  kind: "session" | "token" | "link";
  label: string;
  /** The only project that it reaches, if it is limited to one. */
  project: string | null;
  /** The most that it allows, whatever its account may do. */
  role: Role;
  agent: boolean;
  created: string;
  expires: string;
}

/** Who has sent a request, and with what. */
export interface Caller {
  account: { id: string; name: string; administrator: boolean };
  credential: Pick<Credential, "id" | "kind" | "project" | "role" | "agent">;
}

interface NewCredential extends Partial<Pick<Credential, "label" | "project" | "role" | "agent">> {
  kind: Credential["kind"];
  /** Null for the link that makes the first administrator. */
  account: string | null;
  days: number;
}

const DAY_MS = 86_400_000;

const hashOf = (secret: string): string => createHash("sha256").update(secret).digest("hex");
const now = (): string => new Date().toISOString();

/** The secret is returned here, and cannot be had again. */
export async function issueCredential(session: Session, credential: NewCredential) {
  const { kind, account, days, label = "", project = null, role = "administrator", agent = false } = credential;
  const [id, secret] = [randomUUID(), `reqfuse_${newSecret()}`];
  const expires = new Date(Date.now() + days * DAY_MS).toISOString();
  const values = [id, hashOf(secret), kind, account, label, project, role, Number(agent), now(), expires];
  await session.query("INSERT INTO credentials VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)", values);
  return { id, secret, expires };
}

export async function findCaller(
  session: Session,
  kind: "session" | "token",
  secret: string,
): Promise<Caller | undefined> {
  const [row] = await session.query<Caller["credential"] & { account: string; name: string; administrator: number }>(
    `SELECT credentials.id, project, role, agent, account, name, administrator
      FROM credentials JOIN accounts ON accounts.id = account
      WHERE hash = $1 AND kind = $2 AND expires > $3 AND disabled = 0`,
    [hashOf(secret), kind, now()],
  );
  if (!row) return undefined;
  const { id, project, role, agent, account, name, administrator } = row;
  return {
    account: { id: account, name, administrator: Boolean(administrator) },
    credential: { id, kind, project, role, agent: Boolean(agent) },
  };
}

/** What a caller may do in a project of which they are, or are not, a member. With no project: on the server. */
export function roleOf({ account, credential }: Caller, project?: string, membership?: Role | null): Role | undefined {
  if (credential.project !== null && credential.project !== project) return undefined;
  const role = account.administrator ? "administrator" : (membership ?? undefined);
  return isAtLeast(role, credential.role) ? credential.role : role;
}

/** Uses a link up, and returns the account that it was for. */
export async function redeemLink(session: Session, secret: string): Promise<string | null> {
  const [link] = await session.query<{ account: string | null }>(
    "DELETE FROM credentials WHERE hash = $1 AND kind = 'link' AND expires > $2 RETURNING account",
    [hashOf(secret), now()],
  );
  if (link) return link.account;
  throw new ReqfuseError("This link has expired, or has been used. Ask an administrator for another.", {
    code: "signed-out",
  });
}

export async function listCredentials(session: Session, account: string): Promise<Credential[]> {
  const rows = await session.query<Credential>(
    `SELECT id, kind, label, project, role, agent, created, expires FROM credentials
      WHERE account = $1 AND kind <> 'link' AND expires > $2 ORDER BY created DESC`,
    [account, now()],
  );
  return rows.map((row) => ({ ...row, agent: Boolean(row.agent) }));
}

/** With no id, all that the account has. */
export async function revokeCredentials(session: Session, account: string, id?: string): Promise<void> {
  await session.query("DELETE FROM credentials WHERE account = $1 AND id = coalesce($2, id)", [account, id ?? null]);
}

export async function deleteExpiredCredentials(session: Session): Promise<void> {
  await session.query("DELETE FROM credentials WHERE expires <= $1", [now()]);
}
