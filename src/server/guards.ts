import type { Context, MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { timingSafeEqual } from "hono/utils/buffer";
import { ReqfuseError } from "../domain/errors.js";
import { megabytes } from "../files/input-file.js";
import type { ErrorBody } from "./error-body.js";

/** Any port will do, so that a forwarded one works. The name is what DNS rebinding cannot fake. */
const LOOPBACK = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/;

const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; connect-src 'self'; " +
  "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

const HEADERS = {
  "Content-Security-Policy": POLICY,
  "Cache-Control": "no-store",
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Referrer-Policy": "no-referrer",
  "X-Content-Type-Options": "nosniff",
};

const forbid = (context: Context, status: 401 | 403, message: string): Response =>
  context.json<ErrorBody>({ message, code: "forbidden", fields: {} }, status);

/** Sets the headers first, so that errors carry them too and a route can tighten one. */
export const ownPagesOnly: MiddlewareHandler = async (context, next) => {
  for (const [name, value] of Object.entries(HEADERS)) context.header(name, value);
  const [host = "", origin] = [context.req.header("Host"), context.req.header("Origin")];
  if (!LOOPBACK.test(host)) return forbid(context, 403, "The workbench answers only at 127.0.0.1 or localhost.");
  if (origin !== undefined && origin !== `http://${host}`) {
    return forbid(context, 403, "The workbench answers only its own pages.");
  }
  return next();
};

export const requireToken =
  (token: string): MiddlewareHandler =>
  async (context, next) =>
    (await timingSafeEqual(context.req.header("Authorization") ?? "", `Bearer ${token}`))
      ? next()
      : forbid(context, 401, "This page is not signed in. Open the address that reqfuse showed when it started.");

export function limitBody(maxSize: number, advice: string): MiddlewareHandler {
  const limit = bodyLimit({
    maxSize,
    onError: () => {
      throw new ReqfuseError(`The request is over the limit of ${megabytes(maxSize)}. ${advice}`, { code: "limit" });
    },
  });
  return (context, next) => {
    const { url, method, headers, body } = context.req.raw;
    // Hono copies a request of unstated length, which it can do only with a real one, and not with the adapter's stand-in.
    if (body && !headers.has("Content-Length"))
      context.req.raw = new Request(url, { method, headers, body, duplex: "half" });
    return limit(context, next);
  };
}
