import { Agent, EnvHttpProxyAgent, type RequestInit as UndiciInit, fetch as undiciFetch } from "undici";

const PATIENT = { headersTimeout: 0, bodyTimeout: 0 };
/** A proxy cannot reach these, and could read all that was meant to stay on this machine. */
const PLAIN_LOOPBACK = /^http:\/\/(localhost|127(\.\d+){3}|\[::1\]|0\.0\.0\.0)(:\d+)?$/;

const direct = new Agent(PATIENT);
let proxied: EnvHttpProxyAgent | undefined;

/**
 * `fetch` that honours `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`, and waits for as long as the server takes.
 * Node's own ignores proxies and gives up after five minutes. The caller sets a deadline through `signal`.
 */
export async function httpFetch(address: string | URL | Request, init?: RequestInit): Promise<Response> {
  const url = new URL(address instanceof Request ? address.url : address);
  proxied ??= new EnvHttpProxyAgent(PATIENT);
  const dispatcher = PLAIN_LOOPBACK.test(url.origin) ? direct : proxied;
  // Node's types for fetch are a copy of an older undici's, so the two agree in fact but not in name.
  return (await undiciFetch(url, { ...(init as unknown as UndiciInit), dispatcher })) as unknown as Response;
}
