import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { timingSafeEqual } from "hono/utils/buffer";
import { ReqfuseError } from "../domain/errors.js";
import { LIMITS } from "../domain/limits.js";
import { megabytes } from "../files/input-file.js";

/** Any port will do, so that a forwarded one works. The name is what DNS rebinding cannot fake. */
export const isLoopback = (host: string): boolean => /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/.test(host);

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

/**
 * Sets the headers first, so that errors carry them too and a route can tighten one. With a public origin, a proxy
 * stands in front, and the request's host says nothing.
 */
export const ownPagesOnly =
  (publicOrigin?: string): MiddlewareHandler =>
  async ({ req, header }, next) => {
    for (const [name, value] of Object.entries(HEADERS)) header(name, value);
    const [host = "", origin] = [req.header("Host"), req.header("Origin")];
    if (!publicOrigin && !isLoopback(host))
      throw new ReqfuseError("The workbench answers only at 127.0.0.1 or localhost.", { code: "forbidden" });
    if (origin !== undefined && origin !== (publicOrigin ?? `http://${host}`))
      throw new ReqfuseError("The workbench answers only its own pages.", { code: "forbidden" });
    await next();
  };

export const requireToken =
  (token: string): MiddlewareHandler =>
  async ({ req }, next) => {
    if (await timingSafeEqual(req.header("Authorization") ?? "", `Bearer ${token}`)) return next();
    throw new ReqfuseError("This page is not signed in. Open the address that reqfuse showed when it started.", {
      code: "signed-out",
    });
  };

const uploadLimit = limitBody(LIMITS.fileBytes, "Split the file.");
const requestLimit = limitBody(LIMITS.requestBytes, "Send less at once.");

export const limitBodies: MiddlewareHandler = (context, next) =>
  (/\/(uploads|export|archives)$/.test(context.req.path) ? uploadLimit : requestLimit)(context, next);

function limitBody(maxSize: number, advice: string): MiddlewareHandler {
  const limit = bodyLimit({
    maxSize,
    onError: () => {
      throw new ReqfuseError(`The request is over the limit of ${megabytes(maxSize)}. ${advice}`, { code: "limit" });
    },
  });
  return (context, next) => {
    const { url, method, headers, body } = context.req.raw;
    // Hono copies a request of unstated length, which it can do only with a real one, and not with the adapter's stand-in.
    const init = { method, headers, body, duplex: "half" } as const;
    if (body && !headers.has("Content-Length")) context.req.raw = new Request(url, init);
    return limit(context, next);
  };
}
