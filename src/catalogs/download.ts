import { messageOf, ReqfuseError } from "../domain/errors.js";
import { gather, type InputFile } from "../files/input-file.js";
import { currentSandbox, notUploaded } from "../files/sandbox.js";

const DEADLINE_SECONDS = 120;

export async function download(url: string, fetch?: typeof globalThis.fetch): Promise<InputFile> {
  if (currentSandbox()) throw notUploaded();
  // A URL may carry a password or a token, which must not reach a message.
  const name = url.replace(/\/\/[^/]*@/, "//").replace(/[?#].*/s, "");
  if (!/^https:/i.test(url)) throw new ReqfuseError(`${name} is not an https URL. Use one, or download the file.`);
  try {
    const get = fetch ?? (await import("../files/http.js")).httpFetch;
    const response = await get(url, { signal: AbortSignal.timeout(DEADLINE_SECONDS * 1000) });
    const refusal = refusalOf(response);
    if (refusal || !response.body) {
      await response.body?.cancel();
      throw new ReqfuseError(`${name} ${refusal ?? "is empty. Check the address"}.`, {
        code: response.status === 404 ? "not-found" : "input",
      });
    }
    return await gather(name, response.body);
  } catch (error) {
    if (error instanceof ReqfuseError) throw error;
    const reason = messageOf((error instanceof Error && error.cause) || error).replaceAll(url, name);
    throw new ReqfuseError(`${name} could not be fetched (${reason}). Check the address and HTTPS_PROXY.`, {
      cause: error,
    });
  }
}

function refusalOf({
  ok,
  status,
  url,
  headers,
}: Pick<Response, "ok" | "status" | "url"> & { headers: Pick<Headers, "get"> }): string | undefined {
  if (!ok) return `answered with status ${status}. Check the address`;
  if (url.startsWith("http:")) return "redirects to an address that is not https. Download the file yourself";
  if (headers.get("content-type")?.startsWith("text/html")) return "is a web page. Give the address of the raw file";
  return undefined;
}
