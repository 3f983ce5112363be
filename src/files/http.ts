import { Agent, type Dispatcher, EnvHttpProxyAgent, fetch, type RequestInit, type Response } from "undici";

const NO_TIMEOUTS = { headersTimeout: 0, bodyTimeout: 0 };
/** A proxy cannot reach these, and could read all that was meant to stay on this machine. */
const PLAIN_LOOPBACK = /^http:\/\/(localhost|127(\.\d+){3}|\[::1\]|0\.0\.0\.0)(:\d+)?$/;

const direct = new Agent(NO_TIMEOUTS);
let proxied: EnvHttpProxyAgent | undefined;

/**
 * Honours `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`, and waits for as long as the server takes. Node's own fetch
 * ignores proxies and gives up after five minutes. The caller sets a deadline through a signal.
 */
export function dispatcherFor(url: string | URL): Dispatcher {
  if (PLAIN_LOOPBACK.test(new URL(url).origin)) return direct;
  proxied ??= new EnvHttpProxyAgent(NO_TIMEOUTS);
  return proxied;
}

export const httpFetch = (url: string | URL, init?: RequestInit): Promise<Response> =>
  fetch(url, { ...init, dispatcher: dispatcherFor(url) });
