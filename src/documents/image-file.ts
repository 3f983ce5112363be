import type { InputFile } from "../files/input-file.js";
import { readDrawio } from "./diagrams/drawio.js";
import { drawioWithin } from "./diagrams/drawio-file.js";
import type { DescriptionDocument } from "./formats.js";

/** An image is one figure, unless draw.io has saved the diagram itself in it. */
export function readImageFile(file: InputFile): DescriptionDocument {
  const diagram = drawioWithin(file);
  if (diagram) return readDrawio({ name: file.name, bytes: Buffer.from(diagram) });
  return {
    blocks: [{ kind: "paragraph", text: "", images: [{ source: "image", label: "" }] }],
    embedded: new Map([["image", file.bytes]]),
  };
}
