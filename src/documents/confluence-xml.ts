import type { Element } from "domhandler";
import { groupBy } from "../domain/collections.js";
import type { Block, Document } from "../files/blocks.js";
import { readHtml } from "../files/html.js";
import { childAt, childElements, descendants, escapeMarkup, parseMarkup, textIn } from "../files/markup.js";
import { sortKey } from "./description-files.js";
import { skippedSentences } from "./left-out.js";

const idOf = (object: Element | undefined): string => textIn(childAt(object, "id"));
const propertyOf = (object: Element, name: string): Element | undefined =>
  childElements(object, "property").find(({ attribs }) => attribs.name === name);
const settingOf = (object: Element, name: string): string => textIn(propertyOf(object, name)).trim();

/** An export also holds drafts, the trash and every earlier version. */
const isCurrent = (object: Element): boolean =>
  ["current", ""].includes(settingOf(object, "contentStatus")) &&
  !settingOf(object, "originalVersion") &&
  !settingOf(object, "originalVersionId");

/** The `entities.xml` of a space that Confluence exported as XML. `entries` are the other files of its zip. */
export function readConfluenceXml(xml: string, entries: Map<string, Uint8Array>, place: string): Document {
  const objects = groupBy(
    descendants({ children: parseMarkup(xml, { place, xml: true }) }, "object"),
    ({ attribs }) => attribs.class,
  );
  const current = (kind: string): Element[] => objects.get(kind)?.filter(isCurrent) ?? [];
  const bodies = new Map(
    current("BodyContent").map((body) => [idOf(propertyOf(body, "content")), settingOf(body, "body")]),
  );
  const attachments = new Map(
    current("Attachment").map((file) => {
      const page = idOf(propertyOf(file, "containerContent"));
      return [`${page}/${settingOf(file, "title")}`, `attachments/${page}/${idOf(file)}/${settingOf(file, "version")}`];
    }),
  );
  const order = (page: Element): string => sortKey(settingOf(page, "title"));
  const pages = [...current("Page"), ...current("BlogPost")].sort((a, b) => (order(a) < order(b) ? -1 : 1));

  const documents = pages.map((page) => {
    const { blocks, omissions = [] } = readHtml(
      asHtml(bodies.get(idOf(page)) ?? ""),
      `${place}, ${settingOf(page, "title")}`,
    );
    for (const image of blocks.flatMap(({ images = [] }) => images)) {
      const key = `${idOf(page)}/${image.source}`;
      image.source = attachments.get(key) ?? image.source;
    }
    const title: Block = { kind: "heading", level: 1, text: settingOf(page, "title") };
    const below = blocks.map((block) =>
      block.kind === "heading" ? { ...block, level: (block.level ?? 1) + 1 } : block,
    );
    return { blocks: [title, ...below], omissions };
  });
  const blocks = documents.flatMap((document) => document.blocks);
  const shown = new Set(blocks.flatMap(({ images = [] }) => images.map(({ source }) => source)));
  const unread = [...attachments]
    .filter(([, path]) => !shown.has(path))
    .map(([key]) => ({ name: key.replace(/^\d+\//, ""), reason: `shown on no page of ${place}` }));
  const comments = objects.has("Comment") ? [`${place}: left out the pages' comments.`] : [];
  return {
    blocks,
    embedded: entries,
    omissions: [...documents.flatMap(({ omissions }) => omissions), ...comments, ...skippedSentences(unread)],
  };
}

/** Confluence's storage format is HTML, but for code, links to pages, dates and macros' settings. */
const asHtml = (body: string): string =>
  body
    .replace(/<!\[CDATA\[([\s\S]*?)(?:\]\] ?>|$)/g, (_, text) => escapeMarkup(text))
    .replace(/(<\/?)ac:plain-text-body/g, "$1pre")
    .replace(
      /<ri:page [^<>]*?ri:content-title="([^"]*)"[^<>]*>(?=\s*<\/ac:link>)|<time datetime="([^"]*)" ?\/>/g,
      "$1$2",
    )
    .replace(/<ac:parameter ac:name="(?!title")[^"]*">[^<]*<\/ac:parameter>/g, "");
