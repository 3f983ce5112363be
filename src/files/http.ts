import { EnvHttpProxyAgent, type RequestInit as UndiciInit, fetch as undiciFetch } from "undici";

let dispatcher: EnvHttpProxyAgent | undefined;

/**
 * `fetch` that honours `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`, and waits for as long as the server takes.
 * Node's own ignores proxies and gives up after five minutes. The caller sets a deadline through `signal`.
 */
export async function httpFetch(url: string | URL | Request, init?: RequestInit): Promise<Response> {
  dispatcher ??= new EnvHttpProxyAgent({ headersTimeout: 0, bodyTimeout: 0 });
  // Node's types for fetch are a copy of an older undici's, so the two agree in fact but not in name.
  const response = await undiciFetch(url as string | URL, { ...(init as unknown as UndiciInit), dispatcher });
  return response as unknown as Response;
}
