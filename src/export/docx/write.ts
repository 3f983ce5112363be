import type { InputFile } from "../../files/input-file.js";
import { clip, joined } from "../../text/plain-text.js";
import { nameOf, type Outline } from "../document/blocks.js";
import { bodyOf } from "./body.js";
import { layOutPages } from "./layout.js";
import { field, partOpening, rightTab, TAB, textRun, wordPart, xmlText } from "./markup.js";
import { type PackagePart, packDocument, wordType } from "./package.js";
import { pictureParts } from "./picture.js";
import { DOCUMENT_DEFAULTS, STYLES, twips } from "./styles.js";
import { A4, readTemplate, type Template } from "./template.js";

const NO_TEMPLATE: Template = { page: A4, margins: [], hasTitlePage: false, hasEvenPages: false, parts: [] };

const ownPart = (kind: string, content: string, name = kind): PackagePart => ({
  path: `word/${name}.xml`,
  type: wordType(kind),
  content,
  relationship: { id: kind, kind },
});

/** The template's styles, with those of ours that it lacks. Styles match by name, since Word translates their ids. */
function stylesWith(
  { xml, defined }: Template["styles"] = { xml: wordPart("styles", DOCUMENT_DEFAULTS), defined: [] },
) {
  const theirs = new Map(defined.map((style) => [style.name.toLowerCase(), style]));
  const styles = STYLES.map((style) => {
    const named = theirs.get(style.name.toLowerCase());
    if (named?.type === style.type) return { ...style, used: xmlText(named.id), isOurs: false };
    const clashes = named !== undefined || defined.some(({ id }) => id === style.id);
    const suffix = clashes ? "Reqfuse" : "";
    return { ...style, name: style.name + suffix, used: style.id + suffix, isOurs: true };
  });
  const ids = new Map(styles.map(({ id, used }) => [id, used]));
  const added = styles
    .filter(({ isOurs }) => isOurs)
    .map(({ id, used, type, name, properties }) => {
      const parent = type === "paragraph" && id !== "Normal" ? `<w:basedOn w:val="${ids.get("Normal")}"/>` : "";
      const isDefault = id === "Normal" && defined.length === 0 ? ' w:default="1"' : "";
      return `<w:style w:type="${type}"${isDefault} w:styleId="${used}"><w:name w:val="${name}"/>${parent}<w:qFormat/>${properties}</w:style>`;
    });
  return {
    // It is written as UTF-8, whatever it was read from.
    xml: xml.replace(/encoding="[^"]*"/, 'encoding="UTF-8"').replace("</w:styles>", (end) => added.join("") + end),
    idOf: (style: string): string => ids.get(style) ?? style,
  };
}

function footerOf({ subtitle, version }: Outline, width: number, style: string): PackagePart {
  const name = textRun(joined([clip(subtitle, 65), clip(version, 45)], " · "));
  const pages = textRun("Page ") + field("PAGE", 1) + textRun(" of ") + field("NUMPAGES", 1);
  const properties = `<w:pPr><w:pStyle w:val="${style}"/>${rightTab(twips(width), "none")}</w:pPr>`;
  return ownPart("footer", wordPart("ftr", `<w:p>${properties}${name}${TAB}${pages}</w:p>`), "footer-reqfuse");
}

function sectionOf({ page: { w, h, ...margin }, margins, hasTitlePage }: Template): string {
  const references = margins.map(({ kind, pages, id }) => `<w:${kind}Reference w:type="${pages}" r:id="${id}"/>`);
  const widths = Object.entries(margin).map(([side, length]) => ` w:${side}="${length}"`);
  const size = `<w:pgSz w:w="${w}" w:h="${h}"${w > h ? ' w:orient="landscape"' : ""}/>`;
  return `<w:sectPr>${references.join("")}${size}<w:pgMar${widths.join("")}/>${hasTitlePage ? "<w:titlePg/>" : ""}</w:sectPr>`;
}

function settingsOf({ hasEvenPages }: Template, updatesFields: boolean): PackagePart {
  const current =
    '<w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/>';
  const settings = [
    hasEvenPages && "<w:evenAndOddHeaders/>",
    updatesFields && '<w:updateFields w:val="true"/>',
    `<w:compat>${current}</w:compat>`,
  ];
  return ownPart("settings", wordPart("settings", joined(settings, "")));
}

export async function writeDocx(outline: Outline, templateFile?: InputFile): Promise<Uint8Array> {
  const hasContents = outline.titlePage !== undefined;
  const template = templateFile ? await readTemplate(templateFile) : { ...NO_TEMPLATE, hasTitlePage: hasContents };
  const { w, h, top, right, bottom, left, gutter } = template.page;
  const area = { width: (w - left - right - gutter) / 20, height: (h - top - bottom) / 20 };
  const { xml: styles, idOf } = stylesWith(template.styles);

  const hasFooter = template.margins.some(({ kind, pages }) => kind === "footer" && pages === "default");
  const margins = hasFooter
    ? template.margins
    : [...template.margins, { kind: "footer", pages: "default", id: "footer" }];
  const xml = Buffer.concat([
    Buffer.from(`${partOpening("document")}<w:body>`),
    ...bodyOf(layOutPages(outline), area, idOf),
    Buffer.from(`${sectionOf({ ...template, margins })}</w:body></w:document>`),
  ]);
  const diagram = outline.blocks.find((block) => block.kind === "diagram");
  return packDocument({ title: nameOf(outline), date: outline.date, xml }, [
    ...template.parts,
    ownPart("styles", styles),
    // The page numbers are worked out for our own styles. With others, Word offers to work them out on opening.
    settingsOf(template, hasContents && templateFile !== undefined),
    ...(hasFooter ? [] : [footerOf(outline, area.width, idOf("Footer"))]),
    ...(diagram ? await pictureParts(diagram) : []),
  ]);
}
