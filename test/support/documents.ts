import { createCanvas } from "@napi-rs/canvas";
import { strToU8, zipSync } from "fflate";
import { readDescription } from "../../src/documents/read-description.js";
import { saved } from "./saved.js";

type Parts = Record<string, string | Uint8Array>;

export const read = (name: string, content: string | Uint8Array) => readDescription([saved(name, content)]);

export const textRead = async (name: string, content: string | Uint8Array): Promise<string> =>
  (await read(name, content)).passages.map(({ text }) => text).join("\n");

export const zip = (parts: Parts): Uint8Array =>
  zipSync(
    Object.fromEntries(
      Object.entries(parts).map(([name, part]) => [name, typeof part === "string" ? strToU8(part) : part]),
    ),
  );

/** Each relationship's id is its kind, and its target the path given. */
export const relationships = (targets: Record<string, string>): string =>
  `<Relationships>${Object.entries(targets)
    .map(([kind, target]) => `<Relationship Id="${kind}" Type="x/${kind}" Target="${target}"/>`)
    .join("")}</Relationships>`;

/** A DOCX from the XML of its body, and of parts such as `styles` or `numbering`. */
export const wordFile = (body: string, parts: Parts = {}): Uint8Array =>
  zip({
    "word/document.xml": `<w:document><w:body>${body}</w:body></w:document>`,
    "word/_rels/document.xml.rels": relationships(Object.fromEntries(Object.keys(parts).map((kind) => [kind, kind]))),
    ...Object.fromEntries(
      Object.entries(parts).map(([kind, part]) => [
        `word/${kind}`,
        typeof part === "string" ? `<root>${part}</root>` : part,
      ]),
    ),
  });

/** A PDF of one page, from its drawing instructions. `/F` is its font. */
export const paintedPdf = (content: string, annotations = ""): string =>
  [
    "%PDF-1.4",
    "1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj",
    "2 0 obj <</Type/Pages/Count 1/Kids[3 0 R]>> endobj",
    `3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R/Annots[${annotations}]`,
    "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>>>>> endobj",
    `4 0 obj <</Length ${content.length}>>\nstream\n${content}\nendstream\nendobj`,
    "trailer <</Root 1 0 R>>",
  ].join("\n");

export function png(colour: string, side = 200): Buffer {
  const canvas = createCanvas(side, side);
  Object.assign(canvas.getContext("2d"), { fillStyle: colour }).fillRect(0, 0, side, side);
  return canvas.toBuffer("image/png");
}
