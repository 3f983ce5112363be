import { createHash } from "node:crypto";
import { basename } from "node:path";
import querystring from "node:querystring";
import type { ImageLink } from "../files/blocks.js";
import { malformed, readInput } from "../files/input-file.js";
import type { DescriptionDocument } from "./formats.js";
import { type Image, sendable, whyNotShown } from "./images.js";
import type { Neighbours } from "./neighbours.js";

export interface FoundImage {
  id: string;
  label: string;
  /** The image as a model is shown it. */
  load(): Promise<Image>;
}

/** The path in a link, without its query or its escapes. */
export const pathIn = (link: string): string => querystring.unescape(link.replace(/[?#].*/s, ""));

/** The image behind a link, if the document holds it or it lies beside it. One that is not found is noted as skipped. */
export async function findImage(
  { source, label }: ImageLink,
  document: DescriptionDocument,
  neighbours: Neighbours,
): Promise<FoundImage | undefined> {
  const render = document.renderers?.get(source);
  if (render) return { id: source, label, load: () => prepared(render) };

  const held = document.embedded?.get(source) ?? dataIn(source);
  const path = held ? undefined : neighbours.find(pathIn(source));
  const bytes = path ? (await readInput(path)).bytes : held;
  if (!bytes) return undefined;
  const reason = whyNotShown(bytes);
  if (!reason) {
    const id = createHash("sha256").update(bytes).digest("hex").slice(0, 16);
    return { id, label: label || basename(path ?? ""), load: () => prepared(async () => bytes) };
  }
  neighbours.skipped.push({
    name: label || (source.startsWith("data:") ? "an inline image" : basename(source)),
    reason,
  });
  if (path) neighbours.read.delete(path);
  return undefined;
}

const prepared = (bytesOf: () => Promise<Uint8Array>): Promise<Image> =>
  bytesOf()
    .then(sendable)
    .catch((error) => {
      throw malformed("The image", "as it is", error);
    });

function dataIn(source: string): Uint8Array | undefined {
  const [header] = /^data:[^,]*,/.exec(source) ?? [];
  if (!header) return undefined;
  const data = querystring.unescape(source.slice(header.length));
  return Buffer.from(data, header.endsWith(";base64,") ? "base64" : "utf8");
}
