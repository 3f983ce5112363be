import { type Context, Hono } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { z } from "zod";
import { ReqfuseError } from "../../domain/errors.js";
import { ROLES } from "../../domain/roles.js";
import { withBody } from "../../server/requests.js";
import { issueCredential, listCredentials, revokeCredentials } from "../credentials.js";
import { cookiePrefix, SESSION_COOKIE, type TeamEnv } from "../gate.js";
import type { Attempt } from "../openid.js";
import { signIn } from "../sign-in.js";
import { originOf, type Team } from "../team.js";
import { DONE, label } from "./fields.js";

const ATTEMPT_COOKIE = "reqfuse-attempt";
const ATTEMPT_SECONDS = 600;
const CALLBACK = "/auth/callback";

const signInSchema = z.strictObject({ link: z.string().max(200).optional(), name: label.optional() });

const tokenSchema = z
  .strictObject({
    label,
    days: z.number().positive().max(366).default(90),
    role: z.enum(ROLES).default("viewer"),
    project: label.nullable().default(null),
    agent: z.boolean().default(false),
  })
  .refine(
    ({ agent, role }) => !agent || role === "viewer" || role === "reviewer",
    "an agent cannot have a role above reviewer",
  );

export function signInRoutes(team: Team) {
  const { database, provider, log } = team;
  const cookie = { httpOnly: true, sameSite: "Lax", path: "/", prefix: cookiePrefix(team) } as const;

  async function startSession(context: Context, who: Omit<Parameters<typeof signIn>[1], "label" | "days">) {
    const browser = context.req.header("User-Agent")?.slice(0, 200) ?? "";
    const { id, account, secret, expires } = await signIn(database, {
      ...who,
      label: browser,
      days: team.options.sessionDays,
    });
    setCookie(context, SESSION_COOKIE, secret, { ...cookie, expires: new Date(expires) });
    log.info({ account, credential: id }, "signed in");
  }

  return new Hono<TeamEnv>()
    .get("/api/sign-in", ({ json }) => json({ provider: provider !== undefined }))
    .post("/api/sign-in", withBody(signInSchema), async (context) => {
      const { link, name } = context.req.valid("json");
      if (!provider) {
        await startSession(context, { link, name });
        return context.json({ next: "/" });
      }
      // With a provider, a link alone lets nobody in: it names the account that the provider's user is to have.
      const { url, attempt } = await provider.begin(originOf(team, context) + CALLBACK);
      setCookie(context, ATTEMPT_COOKIE, JSON.stringify({ ...attempt, link }), { ...cookie, maxAge: ATTEMPT_SECONDS });
      return context.json({ next: url });
    })
    .get(CALLBACK, async (context) => {
      const held = getCookie(context, ATTEMPT_COOKIE, cookie.prefix);
      deleteCookie(context, ATTEMPT_COOKIE, cookie);
      try {
        if (!provider || !held) throw new ReqfuseError("The sign-in was not started in this browser. Sign in again.");
        const { link, ...attempt }: Attempt & { link?: string } = JSON.parse(held);
        const answer = new URL(CALLBACK + new URL(context.req.url).search, originOf(team, context));
        await startSession(context, { link, person: await provider.finish(answer, attempt) });
        return context.redirect("/");
      } catch (error) {
        log.warn({ err: error }, "sign-in refused");
        return context.redirect("/#refused");
      }
    })
    .post("/api/sign-out", async (context) => {
      const { account, credential } = context.var.caller;
      await revokeCredentials(database, account.id, credential.id);
      deleteCookie(context, SESSION_COOKIE, cookie);
      return context.json(DONE);
    })
    .get("/api/me", ({ json, var: { caller } }) => json({ ...caller.account, credential: caller.credential.id }))
    .get("/api/credentials", async ({ json, var: { caller } }) =>
      json(await listCredentials(database, caller.account.id)),
    )
    .post("/api/credentials", withBody(tokenSchema), async ({ req, json, var: { caller } }) =>
      json(await issueCredential(database, { ...req.valid("json"), kind: "token", account: caller.account.id })),
    )
    .delete("/api/credentials/:id", async ({ req, json, var: { caller } }) => {
      await revokeCredentials(database, caller.account.id, req.param("id"));
      return json(DONE);
    });
}
