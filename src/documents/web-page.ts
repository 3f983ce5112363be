import { readFileSync, statSync } from "node:fs";
import sniffEncoding from "html-encoding-sniffer";
import { ReqfuseError } from "../domain/errors.js";
import { LIMITS } from "../domain/limits.js";
import type { Document } from "../files/blocks.js";
import type { SheetFinder } from "../files/html/sheets.js";
import { readHtml } from "../files/html.js";
import { type InputFile, malformed } from "../files/input-file.js";
import { WHITE } from "../files/legibility.js";
import { textOf } from "../files/text.js";
import { pathIn } from "./figures.js";
import type { Neighbours } from "./neighbours.js";

export const readPage = (file: InputFile, findSheet?: SheetFinder): Document =>
  readHtml(textOf(file, sniffEncoding(file.bytes)), file.name, { background: WHITE, findSheet });

export const sheetText = (bytes: Uint8Array | undefined): string | undefined =>
  bytes && new TextDecoder().decode(bytes);

/** A page with the style sheets that lie beside it. */
export const readWebPage = (file: InputFile, neighbours: Neighbours): Document =>
  readPage(file, (link) => {
    const path = neighbours.find(pathIn(link));
    return path && statSync(path).size <= LIMITS.fileBytes ? sheetText(readFileSync(path)) : undefined;
  });

/** A page and its images in one MIME message, which is what Confluence's "Export to Word" writes under the name .doc. */
export async function readWebArchive(file: InputFile, neighbours: Neighbours): Promise<Document> {
  if (/^\s*</.test(file.bytes.toString("utf8", 0, 100))) return readWebPage(file, neighbours);
  const { default: PostalMime } = await import("postal-mime");
  // The parser reports a part's id but not its location, by which the page names it.
  const message = file.bytes.toString("latin1").replace(/^Content-Location:/gim, "Content-ID:");
  const { html, attachments } = await PostalMime.parse(Buffer.from(message, "latin1")).catch((error) => {
    throw malformed(file.name, "MHTML", error);
  });
  if (!html)
    throw new ReqfuseError(`${file.name} is in a format that cannot be read as a description. Save it as DOCX or PDF.`);
  const lastStep = (address: string): string =>
    address
      .replace(/^<|>$|^cid:/g, "")
      .split("/")
      .at(-1) ?? "";
  const parts = new Map(
    attachments.map(({ contentId = "", content }) => [lastStep(contentId), new Uint8Array(content as ArrayBuffer)]),
  );
  const findSheet: SheetFinder = (link) => sheetText(parts.get(lastStep(link)));
  const document = readHtml(html, file.name, { background: WHITE, findSheet });
  const sources = document.blocks.flatMap(({ images = [] }) => images.map(({ source }) => source));
  const embedded = sources.flatMap((source) => {
    const bytes = parts.get(lastStep(source));
    return bytes ? [[source, bytes] as const] : [];
  });
  return { ...document, embedded: new Map(embedded) };
}
