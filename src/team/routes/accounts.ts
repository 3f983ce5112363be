import { type Context, Hono } from "hono";
import { z } from "zod";
import { ReqfuseError } from "../../domain/errors.js";
import { withBody } from "../../server/requests.js";
import { changeAccount, createAccount, listAccounts, requireAccount } from "../accounts.js";
import { revokeCredentials } from "../credentials.js";
import type { TeamEnv } from "../gate.js";
import { issueLink } from "../sign-in.js";
import { originOf, type Team } from "../team.js";
import { DONE, label } from "./fields.js";

const changeSchema = z.strictObject({ administrator: z.boolean().optional(), disabled: z.boolean().optional() });

export function accountRoutes(team: Team) {
  const { database } = team;

  async function linkFor(context: Context, id: string) {
    await requireAccount(database, id);
    const { path, expires } = await issueLink(database, id);
    return { id, link: originOf(team, context) + path, expires };
  }

  return new Hono<TeamEnv>()
    .get("/accounts", async ({ json }) => json(await listAccounts(database)))
    .post("/accounts", withBody(z.strictObject({ name: label })), async (context) =>
      context.json(await linkFor(context, await createAccount(database, context.req.valid("json").name))),
    )
    .post("/accounts/:id/link", async (context) => context.json(await linkFor(context, context.req.param("id"))))
    .patch("/accounts/:id", withBody(changeSchema), async ({ req, json, var: { caller } }) => {
      const [id, change] = [req.param("id"), req.valid("json")];
      if (id === caller.account.id)
        throw new ReqfuseError("Another administrator must change your account, so that the server always has one.");
      await database.transaction(async (session) => {
        await changeAccount(session, id, change);
        if (change.disabled) await revokeCredentials(session, id);
      });
      return json(DONE);
    })
    .delete("/accounts/:id/credentials", async ({ req, json }) => {
      await revokeCredentials(database, req.param("id"));
      return json(DONE);
    });
}
