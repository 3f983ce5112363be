import { posix } from "node:path";
import type { Element } from "domhandler";
import { ReqfuseError } from "../../domain/errors.js";
import { unpack } from "../../files/archive.js";
import { type InputFile, malformed } from "../../files/input-file.js";
import { childAt, childElements, descendants, parseMarkup } from "../../files/markup.js";
import { isOn } from "../../files/office/word-styles.js";
import { textOf } from "../../files/text.js";
import { type PackagePart, RELATIONSHIPS_TYPE } from "./package.js";

/** In twentieths of a point, by the names of Word's attributes. */
export const A4 = {
  w: 11906,
  h: 16838,
  top: 1020,
  right: 1020,
  bottom: 1020,
  left: 1020,
  header: 567,
  footer: 567,
  gutter: 0,
};

/** What a team's own DOCX gives to ours. Its text, comments, macros and properties are left behind. */
export interface Template {
  page: typeof A4;
  styles?: { xml: string; defined: { id: string; name: string; type: string }[] };
  /** Its headers and footers, each for the `first`, `even` or `default` pages. */
  margins: { kind: string; pages: string; id: string }[];
  hasTitlePage: boolean;
  hasEvenPages: boolean;
  parts: PackagePart[];
}

/** The parts that styles depend on. */
const STYLE_KINDS = ["theme", "numbering", "fontTable"];

function pageOf(section: Element | undefined): Template["page"] {
  const given = { ...childAt(section, "w:pgSz")?.attribs, ...childAt(section, "w:pgMar")?.attribs };
  const lengths = Object.entries(A4).map(([name, usual]) => [
    name,
    /^-?\d+$/.test(given[`w:${name}`] ?? "") ? Number(given[`w:${name}`]) : usual,
  ]);
  const page: Template["page"] = Object.fromEntries(lengths);
  const room = Math.min(page.w - page.left - page.right - page.gutter, page.h - page.top - page.bottom);
  if (room < 2880) throw new Error("its margins leave under two inches for the text");
  return page;
}

const relationshipsPath = (path: string): string =>
  posix.join(posix.dirname(path), "_rels", `${posix.basename(path)}.rels`);

function templateIn(entries: Map<string, Uint8Array>, name: string): Template {
  const textAt = (path = ""): string => {
    const bytes = entries.get(path);
    return bytes?.length ? textOf({ name, bytes: Buffer.from(bytes) }) : "";
  };
  const elements = (path: string | undefined, tag: string): Element[] =>
    descendants({ children: parseMarkup(textAt(path), { place: name, xml: true }) }, tag);
  const linksOf = (path: string) =>
    elements(relationshipsPath(path), "Relationship")
      .map(({ attribs: { Id, Type = "", Target = "" } }) => ({
        id: Id,
        kind: posix.basename(Type),
        path: posix.resolve("/", posix.dirname(path), Target).slice(1),
      }))
      .filter((link) => entries.has(link.path));

  const main = linksOf("").find(({ kind }) => kind === "officeDocument")?.path ?? "";
  const [body] = elements(main, "w:body");
  if (!body) throw new Error("it holds no Word document");
  const links = linksOf(main);
  const pathOf = (kind: string): string | undefined => links.find((link) => link.kind === kind)?.path;

  // A section has the headers and footers of the one before it, unless it names its own.
  const sections = descendants(body, "w:sectPr");
  const references = sections.flatMap((section) => childElements(section, "w:headerReference", "w:footerReference"));
  const inForce = new Map(references.map(({ name: tag, attribs }) => [`${tag} ${attribs["w:type"]}`, attribs]));
  const margins = [...inForce.values()].flatMap(({ "w:type": pages = "", "r:id": id }) => {
    const link = links.find((each) => each.id === id && /^(header|footer)$/.test(each.kind));
    return link && /^(first|even|default)$/.test(pages) ? { ...link, pages } : [];
  });

  const taken = new Map(
    [...margins, ...links.filter(({ kind }) => STYLE_KINDS.includes(kind))].map(({ path, kind }, index) => [
      path,
      { id: `template${index}`, kind },
    ]),
  );
  // A set's loop also visits what is added to it.
  const paths = new Set(taken.keys());
  for (const path of paths) {
    if (entries.has(relationshipsPath(path))) paths.add(relationshipsPath(path));
    for (const link of linksOf(path)) if (link.path !== main) paths.add(link.path);
  }
  const types = new Map(
    ["Default", "Override"]
      .flatMap((tag) => elements("[Content_Types].xml", tag))
      .map(({ attribs }) => [attribs.PartName ?? `.${attribs.Extension?.toLowerCase()}`, attribs.ContentType]),
  );
  const typeOf = (path: string): string =>
    path.endsWith(".rels")
      ? RELATIONSHIPS_TYPE
      : (types.get(`/${path}`) ?? types.get(posix.extname(path).toLowerCase()) ?? "application/octet-stream");

  const xml = textAt(pathOf("styles"));
  const defined = elements(pathOf("styles"), "w:style").map((style) => ({
    id: style.attribs["w:styleId"] ?? "",
    type: style.attribs["w:type"] ?? "paragraph",
    name: childAt(style, "w:name")?.attribs["w:val"] ?? "",
  }));
  return {
    page: pageOf(sections.at(-1)),
    styles: xml.includes("</w:styles>") ? { xml, defined } : undefined,
    margins: margins.map(({ kind, pages, path }) => ({ kind, pages, id: taken.get(path)?.id ?? "" })),
    hasTitlePage: isOn(childAt(sections[0], "w:titlePg")),
    hasEvenPages: isOn(elements(pathOf("settings"), "w:evenAndOddHeaders")[0]),
    parts: Array.from(paths, (path) => ({
      path,
      type: typeOf(path),
      content: entries.get(path) ?? "",
      relationship: taken.get(path),
    })),
  };
}

export async function readTemplate(file: InputFile): Promise<Template> {
  if (file.bytes.toString("latin1", 0, 2) !== "PK") {
    throw new ReqfuseError(
      `${file.name} is not a DOCX or DOTX file, or has a password. Save it from Word as one of those.`,
    );
  }
  try {
    return templateIn(await unpack(file), file.name);
  } catch (error) {
    throw malformed(file.name, "DOCX", error);
  }
}
