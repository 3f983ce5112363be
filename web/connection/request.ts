import type { Refusal } from "../../src/server/api.js";
import { currentToken } from "./token.js";

export class RequestError extends Error {
  readonly code: Refusal["code"] | "unreachable";

  constructor({ message, code }: Pick<RequestError, "message" | "code">) {
    super(message);
    this.code = code;
  }
}

interface Options {
  query?: Record<string, string>;
  /** A file is sent as it is, and anything else as JSON. */
  body?: object;
  method?: "POST" | "DELETE";
}

/** Rejects with a `RequestError` unless the server did what was asked. */
export async function send(route: string, { query, body, method = body && "POST" }: Options = {}): Promise<Response> {
  const response = await fetch(`/api/${route}?${new URLSearchParams(query)}`, {
    method,
    headers: { Authorization: `Bearer ${currentToken()}` },
    body: body instanceof File ? body : JSON.stringify(body),
  }).catch(unreachable);
  if (response.ok) return response;
  throw new RequestError(await response.json().catch(unreachable));
}

export const ask = async <Answer>(route: string, options?: Options): Promise<Answer> =>
  (await send(route, options)).json().catch(unreachable);

function unreachable(): never {
  const message = 'The server does not answer. If it has stopped, run "reqfuse review" again and keep this tab open.';
  throw new RequestError({ message, code: "unreachable" });
}
