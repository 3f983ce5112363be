// Random documents, and a writer of each format that shares no code with its reader.

import fc from "fast-check";
import { relationships, wordFile, zip } from "./documents.js";
import { pdf } from "./office.js";

export interface Section {
  heading: string;
  paragraphs: string[];
  items: string[];
  /** Empty, or a header and its rows. */
  table: string[][];
}

const WORDS = [
  "ledger",
  "kiosk",
  "TLS",
  "1.3",
  "R&D",
  "a<b",
  "(new)",
  "50%",
  "Müller",
  "café",
  "认证",
  "x=y",
  "a/b",
  "10:30",
];

export const phraseOf = (words: string[]) =>
  fc.array(fc.constantFrom(...words), { minLength: 1, maxLength: 5 }).map((chosen) => `The ${chosen.join(" ")}`);
export const anyPhrase = phraseOf(WORDS);

export function outlineOf(phrase: fc.Arbitrary<string>): fc.Arbitrary<Section[]> {
  const row = fc.tuple(phrase, phrase, phrase);
  const section = fc.record({
    heading: phrase,
    paragraphs: fc.array(
      phrase.map((text) => `${text}.`),
      { minLength: 1, maxLength: 3 },
    ),
    items: fc.array(phrase, { maxLength: 3 }),
    table: fc.oneof(fc.constant([]), fc.array(row, { minLength: 2, maxLength: 3 })),
  });
  return fc.uniqueArray(section, { minLength: 1, maxLength: 4, selector: ({ heading }) => heading });
}

export const escaped = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");
export const each = <Item>(items: Item[], write: (item: Item, index: number) => string): string =>
  items.map(write).join("");
const unlessEmpty = (content: string, before: string, after: string): string => content && before + content + after;

const bodyHtml = ({ paragraphs, items, table }: Section): string =>
  each(paragraphs, (text) => `<p class="text">${escaped(text)}</p>`) +
  unlessEmpty(
    each(items, (text) => `<li value="1">${escaped(text)}</li>`),
    "<ul>",
    "</ul>",
  ) +
  unlessEmpty(
    each(table, (row) => `<tr>${each(row, (cell) => `<td colspan="1" rowspan="1">${escaped(cell)}</td>`)}</tr>`),
    "<table>",
    "</table>",
  );

const html = (sections: Section[]): string =>
  `<meta charset="utf-8"/><style>.text { color: #111 }</style>${each(sections, (section) => `<h1>${escaped(section.heading)}</h1>${bodyHtml(section)}`)}`;

const prose = ({ paragraphs, items }: Section): string =>
  `${each(paragraphs, (text) => `${text}\n\n`)}${each(items, (text) => `- ${text}\n`)}\n`;
const pipes = (rows: string[][]): string => each(rows, (row) => `| ${row.join(" | ")} |\n`);

const markdown = (sections: Section[]): string =>
  each(sections, (section) => {
    const [header, ...rows] = section.table;
    return `# ${section.heading}\n\n${prose(section)}${header ? pipes([header, header.map(() => "-"), ...rows]) : ""}\n`;
  });

const asciidoc = (sections: Section[]): string =>
  each(sections, (section) => {
    const rows = each(section.table, (row) => `|${row.join(" |")}\n`);
    return `== ${section.heading}\n\n${prose(section)}${unlessEmpty(rows, '[cols="3*"]\n|===\n', "|===\n\n")}`;
  });

const underlined = (sections: Section[]): string =>
  each(sections, (section) => `${section.heading}\n${"=".repeat(60)}\n\n${prose(section)}${pipes(section.table)}\n`);

function word(sections: Section[]): Uint8Array {
  // Word splits a run wherever it was edited.
  const runs = (text: string) =>
    each(
      text.split(/(?= )/),
      (piece) => `<w:r><w:rPr><w:sz w:val="22"/></w:rPr><w:t xml:space="preserve">${escaped(piece)}</w:t></w:r>`,
    );
  const paragraph = (text: string, settings = "") => `<w:p><w:pPr>${settings}</w:pPr>${runs(text)}</w:p>`;
  const cell = (text: string) => `<w:tc><w:tcPr><w:gridSpan w:val="1"/></w:tcPr>${paragraph(text)}</w:tc>`;
  const body = each(
    sections,
    ({ heading, paragraphs, items, table }) =>
      paragraph(heading, '<w:pStyle w:val="Chapter"/>') +
      each(paragraphs, (text) => paragraph(text)) +
      each(items, (text) => paragraph(text, '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr>')) +
      unlessEmpty(
        each(table, (row) => `<w:tr>${each(row, cell)}</w:tr>`),
        "<w:tbl>",
        "</w:tbl>",
      ),
  );
  return wordFile(body, {
    styles:
      '<w:style w:styleId="Chapter"><w:basedOn w:val="Normal"/><w:pPr><w:outlineLvl w:val="0"/></w:pPr></w:style>',
    numbering: `<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="bullet"/><w:lvlText w:val="•"/></w:lvl></w:abstractNum>
      <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>`,
  });
}

function slides(sections: Section[]): Uint8Array {
  const paragraph = (text: string) =>
    `<a:p><a:pPr lvl="0"/><a:r><a:rPr sz="1800"/><a:t>${escaped(text)}</a:t></a:r></a:p>`;
  const shape = (texts: string[], placeholder = "") =>
    `<p:sp><p:nvSpPr><p:cNvPr id="1"/><p:nvPr>${placeholder}</p:nvPr></p:nvSpPr><p:txBody>${each(texts, paragraph)}</p:txBody></p:sp>`;
  const cell = (text: string) => `<a:tc gridSpan="1"><a:txBody>${paragraph(text)}</a:txBody></a:tc>`;
  const slide = ({ heading, paragraphs, items, table }: Section) =>
    `<p:sld><p:cSld><p:spTree>${shape([heading], '<p:ph type="title"/>')}${shape(paragraphs)}${shape(items, '<p:ph idx="1"/>')}
    <p:graphicFrame><a:tbl>${each(table, (row) => `<a:tr>${each(row, cell)}</a:tr>`)}</a:tbl></p:graphicFrame></p:spTree></p:cSld></p:sld>`;
  return zip({
    "_rels/.rels": relationships({ officeDocument: "deck.xml" }),
    "deck.xml": `<p:presentation>${each(sections, (_, n) => `<p:sldId r:id="s${n}"/>`)}</p:presentation>`,
    "_rels/deck.xml.rels": relationships(Object.fromEntries(sections.map((_, n) => [`s${n}`, `${n}.xml`]))),
    ...Object.fromEntries(sections.map((section, n) => [`${n}.xml`, slide(section)])),
  });
}

const webArchive = (sections: Section[]): string =>
  [
    'MIME-Version: 1.0\r\nContent-Type: multipart/related; boundary="part"\r\n\r\n--part',
    "Content-Type: text/html; charset=UTF-8\r\nContent-Transfer-Encoding: base64\r\n",
    Buffer.from(html(sections)).toString("base64").replace(/.{76}/g, "$&\r\n"),
    "--part--",
  ].join("\r\n");

function confluenceSpace(sections: Section[]): Uint8Array {
  const page = (section: Section, id: number) =>
    `<object class="Page"><id>${id}</id><property name="title"><![CDATA[${section.heading}]]></property></object>
    <object class="BodyContent"><property name="body"><![CDATA[${bodyHtml(section)}]]></property>
    <property name="content"><id>${id}</id></property></object>`;
  return zip({ "entities.xml": `<hibernate-generic>${each(sections, page)}</hibernate-generic>` });
}

/** By the name of the file that each writes. */
export const WRITERS: Record<string, (sections: Section[]) => string | Uint8Array> = {
  "a.md": markdown,
  "a.html": html,
  "a.adoc": asciidoc,
  "a.rst": underlined,
  "a.txt": underlined,
  "a.docx": word,
  "a.pptx": slides,
  "a.mht": webArchive,
  "pages.zip": (sections) => zip(Object.fromEntries(sections.map((section, n) => [`${n}.html`, html([section])]))),
  "space.zip": confluenceSpace,
};

/** A page for each section, with its heading and paragraphs. The text must be ASCII. */
export const pdfOf = (sections: Section[]): string =>
  pdf(
    sections.map(({ heading, paragraphs }) => [
      [700, 16, heading],
      ...paragraphs.map((text, n): [number, number, string] => [660 - 40 * n, 10, text]),
    ]),
  );
