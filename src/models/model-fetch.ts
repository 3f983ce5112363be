import { httpFetch } from "../files/http.js";

/** Many times the longest reply that any model can write. */
const MOST_REPLY_MB = 8;

export class OversizedReply extends Error {
  override readonly name = "OversizedReply";
}

/** Follows no redirect, which would carry the description and the key to a host that nobody named. */
export async function modelFetch(url: string | URL | Request, init?: RequestInit): Promise<Response> {
  const response = await httpFetch(url, { ...init, redirect: "manual" });
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of response.body ?? []) {
    bytes += chunk.length;
    if (bytes > MOST_REPLY_MB * 1024 * 1024) throw new OversizedReply(`the reply is over ${MOST_REPLY_MB} MB`);
    chunks.push(chunk);
  }
  const { status, statusText, headers } = response;
  return new Response(bytes ? Buffer.concat(chunks) : null, { status, statusText, headers: [...headers] });
}
