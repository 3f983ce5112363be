import { ReqfuseError } from "../domain/errors.js";
import type { Database, Session } from "../store/database.js";
import { accountFor, changeAccount, createAccount, hasAdministrator, type Identity, listAccounts } from "./accounts.js";
import { issueCredential, redeemLink } from "./credentials.js";
import { type DataOptions, openTeamDatabase } from "./database.js";

const LINK_DAYS = 3;

/** The secret is in the fragment, which reaches no log, and which a mail scanner's visit does not use up. */
export async function issueLink(session: Session, account: string | null) {
  const { secret, expires } = await issueCredential(session, { kind: "link", account, days: LINK_DAYS });
  return { path: `/#${account ? "join" : "setup"}?link=${secret}`, expires };
}

/** For whoever has the server's data, when no administrator can sign in. Returns the link's path. */
export async function issueRecoveryLink(name: string, options: DataOptions): Promise<string> {
  const database = await openTeamDatabase(options);
  try {
    const account = (await listAccounts(database)).find((each) => each.name === name);
    if (!account) throw new ReqfuseError(`There is no account named "${name}".`, { code: "not-found" });
    return (await issueLink(database, account.id)).path;
  } finally {
    await database.close();
  }
}

interface SignIn {
  link?: string;
  /** Whom the provider has signed in, if the server has one. */
  person?: Identity;
  /** Of the first administrator, if it has none. */
  name?: string;
  /** What the session is listed as. */
  label: string;
  days: number;
}

/** Starts a session, for the holder of a link or for someone whom the provider vouches for. */
export function signIn(database: Database, { link, person, name = "Administrator", label, days }: SignIn) {
  return database.transaction(async (session) => {
    const invited = person && link === undefined ? undefined : await redeemLink(session, link ?? "");
    const isFirst = invited === null;
    if (isFirst && (await hasAdministrator(session)))
      throw new ReqfuseError("This server has an administrator already. Ask them for a link.", { code: "forbidden" });
    const account = person
      ? await accountFor(session, person, invited ?? undefined)
      : (invited ?? (await createAccount(session, name)));
    if (isFirst) await changeAccount(session, account, { administrator: true });
    const [disabled] = await session.query("SELECT id FROM accounts WHERE id = $1 AND disabled = 1", [account]);
    if (disabled) throw new ReqfuseError("This account is disabled.", { code: "forbidden" });
    return { account, ...(await issueCredential(session, { kind: "session", account, label, days })) };
  });
}
