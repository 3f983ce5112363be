import { posix } from "node:path";
import { packParts } from "../../files/office-archive.js";
import { OFFICE, xmlFile, xmlText } from "./markup.js";

export interface PackagePart {
  path: string;
  type: string;
  content: string | Uint8Array;
  /** How the document refers to it, if it does so itself. */
  relationship?: { id: string; kind: string };
}

const PACKAGE = "http://schemas.openxmlformats.org/package/2006";

export const RELATIONSHIPS_TYPE = "application/vnd.openxmlformats-package.relationships+xml";

export const wordType = (kind: string): string =>
  `application/vnd.openxmlformats-officedocument.wordprocessingml.${kind}+xml`;

const relationships = (links: { id: string; type: string; target: string }[]): string =>
  xmlFile(
    `<Relationships xmlns="${PACKAGE}/relationships">${links.map(({ id, type, target }) => `<Relationship Id="${id}" Type="${type}" Target="${xmlText(target)}"/>`).join("")}</Relationships>`,
  );

const coreProperties = (title: string, date: string): string =>
  xmlFile(`<cp:coreProperties xmlns:cp="${PACKAGE}/metadata/core-properties" xmlns:dc="http://purl.org/dc/elements/1.1/" \
xmlns:dcterms="http://purl.org/dc/terms/" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">\
<dc:title>${xmlText(title)}</dc:title><dcterms:modified xsi:type="dcterms:W3CDTF">${date}</dcterms:modified></cp:coreProperties>`);

/** A DOCX file of a document and the parts that it needs. */
export function packDocument(
  document: { title: string; date: string; xml: Uint8Array },
  needed: PackagePart[],
): Uint8Array {
  const main = { path: "word/document.xml", type: wordType("document.main"), content: document.xml };
  const core = {
    path: "docProps/core.xml",
    type: "application/vnd.openxmlformats-package.core-properties+xml",
    content: coreProperties(document.title, document.date),
  };
  const parts = [main, core, ...needed];
  const types = parts
    .filter(({ type }) => type !== RELATIONSHIPS_TYPE)
    .map(({ path, type }) => `<Override PartName="/${xmlText(path)}" ContentType="${xmlText(type)}"/>`);
  const links = needed.flatMap(({ path, relationship: link }) =>
    link
      ? { id: link.id, type: `${OFFICE}/relationships/${link.kind}`, target: posix.relative("/word", `/${path}`) }
      : [],
  );
  return packParts({
    "[Content_Types].xml": xmlFile(
      `<Types xmlns="${PACKAGE}/content-types"><Default Extension="rels" ContentType="${RELATIONSHIPS_TYPE}"/>${types.join("")}</Types>`,
    ),
    "_rels/.rels": relationships([
      { id: "main", type: `${OFFICE}/relationships/officeDocument`, target: main.path },
      { id: "core", type: `${PACKAGE}/relationships/metadata/core-properties`, target: core.path },
    ]),
    "word/_rels/document.xml.rels": relationships(links),
    ...Object.fromEntries(parts.map(({ path, content }) => [path, content])),
  });
}
