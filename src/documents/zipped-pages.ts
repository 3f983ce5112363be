import { posix } from "node:path";
import { ReqfuseError } from "../domain/errors.js";
import { isHiddenEntry, unpack } from "../files/archive.js";
import type { Document } from "../files/blocks.js";
import { type InputFile, malformed } from "../files/input-file.js";
import { textOf } from "../files/text.js";
import { readConfluenceXml } from "./confluence-xml.js";
import { sortKey } from "./description-files.js";
import { pathIn } from "./figures.js";
import { skippedSentences } from "./left-out.js";
import { readPage, sheetText } from "./web-page.js";

/** A zip of pages with their images, as Confluence exports a space in HTML or XML. */
export async function readZippedPages(file: InputFile): Promise<Document> {
  const entries = await unpack(file).catch((error) => {
    throw malformed(file.name, "ZIP", error);
  });
  const entities = entries.get("entities.xml");
  if (entities) return readConfluenceXml(textOf({ name: file.name, bytes: Buffer.from(entities) }), entries, file.name);

  const isPage = (path: string): boolean => /\.x?html?$/i.test(path) && !isHiddenEntry(path);
  const order = (path: string): string => sortKey(posix.basename(path));
  const pages = [...entries]
    .filter(([path, bytes]) => isPage(path) && bytes.length > 0)
    .sort(([a], [b]) => (order(a) < order(b) ? -1 : 1));
  if (pages.length === 0) throw new ReqfuseError(`${file.name} holds no HTML page. Unpack it, and name the folder.`);

  const documents = pages.map(([path, bytes]) => {
    const entryAt = (link: string): string => posix.join(posix.dirname(path), pathIn(link));
    const page = { name: `${file.name}/${path}`, bytes: Buffer.from(bytes) };
    const document = readPage(page, (link) => sheetText(entries.get(entryAt(link))));
    for (const image of document.blocks.flatMap(({ images = [] }) => images)) {
      const entry = entryAt(image.source);
      if (entries.has(entry)) image.source = entry;
    }
    return document;
  });
  const blocks = documents.flatMap((document) => document.blocks);
  const shown = new Set(blocks.flatMap(({ images = [] }) => images.map(({ source }) => source)));
  const unread = [...entries.keys()].filter((path) => !isPage(path) && !shown.has(path));
  const skipped = skippedSentences(unread.map((name) => ({ name, reason: `shown on no page of ${file.name}` })));
  return {
    blocks,
    embedded: entries,
    omissions: [...documents.flatMap(({ omissions = [] }) => omissions), ...skipped],
  };
}
