import { hc } from "hono/client";
import type { Api, ErrorBody } from "../../src/server/api.js";
import { currentToken } from "./token.js";

/** Where the open project's routes are. */
const BASE_PATH = "/api";

export interface Failure extends Omit<ErrorBody, "code"> {
  code: ErrorBody["code"] | "unreachable";
}

export class RequestError extends Error implements Failure {
  readonly code: Failure["code"];
  readonly fields: Failure["fields"];

  constructor({ message, code, fields }: Failure) {
    super(message);
    this.code = code;
    this.fields = fields;
  }
}

declare module "@tanstack/react-query" {
  interface Register {
    defaultError: RequestError;
  }
}

/** Typed by the server's own routes. A call rejects with a `RequestError` unless the server did what was asked. */
export const api = hc<Api>(BASE_PATH, {
  headers: () => ({ Authorization: `Bearer ${currentToken()}` }),
  async fetch(address: RequestInfo | URL, init?: RequestInit) {
    const response = await fetch(address, init).catch(unreachable);
    if (response.ok) return response;
    throw new RequestError(await response.json().catch(unreachable));
  },
});

/** The answer to a call, as in `ask(api.candidate.$get({ query: { id } }))`. */
export const ask = async <Answer>(call: Promise<{ json(): Promise<Answer> }>): Promise<Answer> =>
  (await call).json().catch(unreachable);

function unreachable(): never {
  const message = "The server does not answer. If reqfuse has stopped, start it again.";
  throw new RequestError({ message, code: "unreachable", fields: {} });
}
