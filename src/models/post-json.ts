import { APICallError } from "@ai-sdk/provider";
import type { ZodType } from "zod";
import { modelFetch } from "./model-fetch.js";
import { bearer } from "./model-list.js";

interface Post<Reply> {
  key: string;
  body: object;
  reply: ZodType<Reply>;
  signal: AbortSignal;
}

/** For providers that are called without the SDK. It fails as the SDK does, so that faults are read in one way. */
export async function postJson<Reply>(url: string, { key, body, reply, signal }: Post<Reply>): Promise<Reply> {
  const headers = { "content-type": "application/json", ...bearer(key) };
  // As a string, the request would stay on the heap until the reply has come, and outlive the cheap collections.
  const response = await modelFetch(url, { headers, body: Buffer.from(JSON.stringify(body)), signal });
  const text = await response.text();
  const parsed = response.ok ? reply.safeParse(JSON.parse(text)) : undefined;
  if (parsed?.success) return parsed.data;
  throw new APICallError({
    message: response.statusText,
    url,
    requestBodyValues: undefined,
    statusCode: response.status,
    responseHeaders: Object.fromEntries(response.headers),
    responseBody: text,
  });
}
