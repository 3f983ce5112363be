import { REVISION_HEADER } from "../../src/domain/revision-header.js";
import type { ErrorBody } from "../../src/server/api.js";
import { withRevision } from "./revisions.js";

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

/** Rejects with a `RequestError` unless the server did what was asked. */
export async function checkedFetch(address: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(address, init).catch(unreachable);
  if (response.ok) return response;
  throw new RequestError(await response.json().catch(unreachable));
}

/** The answer to a call, as in `ask(api.candidate.$get({ query: { id } }))`. */
export async function ask<Answer>(call: Promise<{ headers: Headers; json(): Promise<Answer> }>): Promise<Answer> {
  const response = await call;
  const revision = response.headers.get(REVISION_HEADER);
  return withRevision(await response.json().catch(unreachable), revision === null ? undefined : Number(revision));
}

function unreachable(): never {
  throw new RequestError({ message: "The server is not responding.", code: "unreachable", fields: {} });
}
