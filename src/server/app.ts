import { serveStatic } from "@hono/node-server/serve-static";
import { type Context, Hono } from "hono";
import { type ErrorCode, ReqfuseError } from "../domain/errors.js";
import { errorBodyOf } from "./error-body.js";
import type { ReportPage } from "./export-routes.js";
import { limitBodies, ownPagesOnly, requireToken } from "./guards.js";
import { createApi } from "./routes.js";
import type { Services } from "./services.js";
import { Ticket } from "./tickets.js";

interface Access {
  token: string;
  /** Holds the address that a launched browser is sent on to. */
  launch: Ticket<string>;
  /** The folder of the built web app. */
  webRoot: string;
}

const STATUSES = {
  input: 400,
  "signed-out": 401,
  forbidden: 403,
  "not-found": 404,
  conflict: 409,
  limit: 413,
  "rate-limit": 429,
  failed: 500,
} as const satisfies Record<ErrorCode, number>;

/** The report has a style sheet of its own and no script, and is kept apart from the origin that holds the token. */
export const REPORT_POLICY = "sandbox; default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'";

export function createApp(services: Services, { token, launch, webRoot }: Access): Hono {
  const report = new Ticket<ReportPage>("/report");

  return new Hono()
    .use(ownPagesOnly())
    .use("/api/*", requireToken(token))
    .use(limitBodies)
    .route("/api", createApi(services, report))
    .get(report.route, async (context) =>
      context.html(await report.read(context)(), 200, { "Content-Security-Policy": REPORT_POLICY }),
    )
    .get(launch.route, (context) => {
      const address = launch.read(context);
      launch.revoke();
      return context.redirect(address);
    })
    .get("*", serveStatic({ root: webRoot }))
    .notFound(notFound)
    .onError(refuse);
}

/** The one place where an error becomes a response. */
export function refuse(error: Error, context: Context): Response {
  const body = errorBodyOf(error);
  return context.json(body, STATUSES[body.code]);
}

export const notFound = (context: Context): Response =>
  refuse(new ReqfuseError("There is nothing at this address.", { code: "not-found" }), context);
