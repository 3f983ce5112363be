import { hc } from "hono/client";
import type { Api } from "../../src/server/api.js";
import { checkedFetch } from "./request.js";
import { accountHeader, HOSTED_PROJECT } from "./team.js";
import { currentToken } from "./token.js";

export { ask, type Failure, RequestError } from "./request.js";

/** Where the open project's routes are. */
export const BASE_PATH = HOSTED_PROJECT ? `/api/projects/${HOSTED_PROJECT}` : "/api";

/** Typed by the server's own routes. */
export const api = hc<Api>(BASE_PATH, {
  headers: (): Record<string, string> =>
    HOSTED_PROJECT ? accountHeader() : { Authorization: `Bearer ${currentToken()}` },
  fetch: checkedFetch,
});
