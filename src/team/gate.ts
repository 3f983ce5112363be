// What every request goes through before its route: the log, who sent it, the rate limit, and authorisation.
import { getConnInfo } from "@hono/node-server/conninfo";
import type { Context, MiddlewareHandler } from "hono";
import { getCookie } from "hono/cookie";
import { matchedRoutes } from "hono/route";
import { RateLimiterMemory } from "rate-limiter-flexible";
import { ACCOUNT_HEADER } from "../domain/account-header.js";
import { ReqfuseError } from "../domain/errors.js";
import { authorize, type Grant } from "./authorize.js";
import { type Caller, findCaller } from "./credentials.js";
import type { Team } from "./team.js";

/** A route may count on what its rule demands. */
export interface TeamEnv {
  Variables: Required<Grant> & { caller: Caller };
}

export const SESSION_COOKIE = "reqfuse-session";

/** Behind TLS, the browser keeps a cookie from plain HTTP and from every other host. */
export const cookiePrefix = ({ options }: Team) => (options.url?.startsWith("https:") ? "host" : undefined);

/** Requests per minute from one IP address without a valid credential. */
const ANONYMOUS_RATE_LIMIT = 300;
const UNLIMITED = /^GET \/(assets\/\*|icon\.svg|healthz)$/;

/** The method and pattern of the route that will answer. */
function routeOf(context: Context): string | undefined {
  const route = matchedRoutes(context).find(({ method }) => method !== "ALL");
  return route && `${route.method} ${route.path}`;
}

const projectOf = (context: Context): string | undefined => /^\/api\/projects\/([^/]+)/.exec(context.req.path)?.[1];

function callerOf(team: Team, context: Context): Promise<Caller | undefined> | undefined {
  const token = /^Bearer +(\S+)$/i.exec(context.req.header("Authorization") ?? "")?.[1];
  if (token) return findCaller(team.database, "token", token);
  const cookie = getCookie(context, SESSION_COOKIE, cookiePrefix(team));
  return cookie ? findCaller(team.database, "session", cookie) : undefined;
}

function addressOf({ options }: Team, context: Context): string {
  // Only the last entry was written by the proxy. A client can forge the others.
  const forwarded = options.trustProxy ? context.req.header("X-Forwarded-For")?.split(",").at(-1) : undefined;
  return forwarded?.trim() ?? getConnInfo(context).remote.address ?? "";
}

/** A browser's tabs share one cookie, so after a second sign-in an open tab would decide under the new person's name. */
function requireSameAccount(context: Context, caller: Caller | undefined): void {
  const opener = context.req.header(ACCOUNT_HEADER);
  if (!caller || !opener || opener === caller.account.id) return;
  throw new ReqfuseError(`${caller.account.name} has signed in on this browser since you opened this page.`, {
    code: "signed-out",
  });
}

export function gate(team: Team): MiddlewareHandler<TeamEnv> {
  const members = new RateLimiterMemory({ points: team.options.rateLimit, duration: 60 });
  const strangers = new RateLimiterMemory({ points: ANONYMOUS_RATE_LIMIT, duration: 60 });

  async function count(context: Context, caller: Caller | undefined): Promise<void> {
    try {
      await (caller ? members.consume(caller.account.id) : strangers.consume(addressOf(team, context)));
    } catch (refusal) {
      context.header("Retry-After", String(Math.ceil(Object(refusal).msBeforeNext / 1000)));
      throw new ReqfuseError("There have been too many requests. Wait a minute.", { code: "rate-limit" });
    }
  }

  return async (context, next) => {
    const route = routeOf(context);
    const isFree = UNLIMITED.test(route ?? "");
    const caller = isFree ? undefined : await callerOf(team, context);
    if (caller) context.set("caller", caller);
    if (!isFree) await count(context, caller);
    // PostgreSQL takes no NUL, and no address of ours has one.
    if ((caller && !route) || context.req.url.includes("%00")) return context.notFound();
    requireSameAccount(context, caller);
    const { role, head } = await authorize(team.database, { route: route ?? "", project: projectOf(context), caller });
    if (role) context.set("role", role);
    if (head) context.set("head", head);
    await next();
  };
}

export const logRequests =
  ({ log }: Team): MiddlewareHandler<TeamEnv> =>
  async (context, next) => {
    const start = performance.now();
    await next();
    const { res, error } = context;
    const { caller, head }: Partial<TeamEnv["Variables"]> = context.var;
    const fields = {
      route: routeOf(context),
      status: res.status,
      ms: Math.round(performance.now() - start),
      account: caller?.account.id,
      credential: caller?.credential.id,
      project: head?.key,
      subject: res.ok ? /\/(?:accounts|members|credentials)\/([\da-f-]{36})\b/.exec(context.req.path)?.[1] : undefined,
    };
    if (res.status >= 500) log.error({ ...fields, err: error }, "request");
    else log.info(fields, "request");
  };
