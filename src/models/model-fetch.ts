import { request } from "undici";
import { dispatcherFor } from "../files/http.js";

/** Many times the longest reply that any model can write. */
const MOST_REPLY_MB = 8;
/** A stream wraps every few words in an event. */
const MOST_STREAM_MB = 64;

export class OversizedReply extends Error {
  override readonly name = "OversizedReply";
}

/**
 * As much of `fetch` as providers use, at a fraction of its cost in time and memory. It follows no redirect, which
 * would carry the description and the key to a host that nobody named.
 */
export async function modelFetch(address: string | URL | Request, init: RequestInit = {}): Promise<Response> {
  const url = address instanceof Request ? address.url : address;
  const { statusCode, statusText, headers, body } = await request(url, {
    method: init.method ?? "POST",
    headers: new Headers(init.headers),
    body: init.body as string | Buffer | undefined,
    signal: init.signal,
    dispatcher: dispatcherFor(url),
  });
  const chunks: Buffer[] = [];
  const mostMb = headers["content-type"]?.includes("event-stream") ? MOST_STREAM_MB : MOST_REPLY_MB;
  let bytes = 0;
  for await (const chunk of body) {
    bytes += chunk.length;
    if (bytes > mostMb * 1024 * 1024) throw new OversizedReply(`the reply is over ${mostMb} MB`);
    chunks.push(chunk);
  }
  return new Response(bytes ? Buffer.concat(chunks) : null, {
    status: statusCode,
    statusText,
    headers: Object.entries(headers).map(([name, value]) => [name, String(value)]),
  });
}
