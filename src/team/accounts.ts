import { randomUUID } from "node:crypto";
import { ReqfuseError } from "../domain/errors.js";
import type { Session } from "../store/database.js";

export interface Account {
  id: string;
  /** Unique, and never changed, since decisions and assignments hold it. */
  name: string;
  email: string | null;
  administrator: boolean;
  disabled: boolean;
}

/** A person as a provider knows them. */
export interface Identity {
  /** The issuer and the subject. */
  identity: string;
  name: string;
  email: string | null;
}

export async function listAccounts(session: Session): Promise<Account[]> {
  const rows = await session.query<Account>(
    "SELECT id, name, email, administrator, disabled FROM accounts ORDER BY name",
  );
  return rows.map((row) => ({ ...row, administrator: Boolean(row.administrator), disabled: Boolean(row.disabled) }));
}

export async function requireAccount(session: Session, id: string): Promise<void> {
  const [found] = await session.query("SELECT id FROM accounts WHERE id = $1", [id]);
  if (!found) throw new ReqfuseError("There is no such account.", { code: "not-found" });
}

export async function hasAdministrator(session: Session): Promise<boolean> {
  return (await session.query("SELECT id FROM accounts WHERE administrator = 1 LIMIT 1")).length > 0;
}

const NAMES = new Intl.Collator("en", { sensitivity: "accent" });

/** Returns its id, or undefined if the name is taken, even in another letter case or with invisible characters. */
async function insertAccount(session: Session, name: string): Promise<string | undefined> {
  if ((await listAccounts(session)).some((account) => NAMES.compare(account.name, name) === 0)) return undefined;
  const [row] = await session.query<{ id: string }>(
    "INSERT INTO accounts VALUES ($1, $2, NULL, NULL, 0, 0) ON CONFLICT (name) DO NOTHING RETURNING id",
    [randomUUID(), name],
  );
  return row?.id;
}

export async function createAccount(session: Session, name: string): Promise<string> {
  const id = await insertAccount(session, name);
  if (id) return id;
  throw new ReqfuseError(`There is an account named "${name}" already. Choose another name.`, { code: "conflict" });
}

export async function changeAccount(
  session: Session,
  id: string,
  { administrator, disabled }: Partial<Pick<Account, "administrator" | "disabled">>,
): Promise<void> {
  await requireAccount(session, id);
  await session.query(
    "UPDATE accounts SET administrator = coalesce($2, administrator), disabled = coalesce($3, disabled) WHERE id = $1",
    [id, ...[administrator, disabled].map((value) => (value === undefined ? null : Number(value)))],
  );
}

/** The account of someone whom the provider has signed in: the one that they were invited to, their own, or a new one. */
export async function accountFor(session: Session, person: Identity, invited?: string): Promise<string> {
  const [known] = await session.query<{ id: string }>("SELECT id FROM accounts WHERE identity = $1", [person.identity]);
  if (known && invited && known.id !== invited)
    throw new ReqfuseError("That link is for a different account from yours.", { code: "forbidden" });
  let id = invited ?? known?.id;
  // A name or an email address does not prove identity, so someone with the same name gets a separate account.
  for (let count = 1; !id; count++)
    id = await insertAccount(session, count > 1 ? `${person.name} (${count})` : person.name);
  await session.query("UPDATE accounts SET identity = $2, email = $3 WHERE id = $1", [
    id,
    person.identity,
    person.email,
  ]);
  return id;
}
