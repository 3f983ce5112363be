import { dirname } from "node:path";
import { type Document, leftOut } from "../files/blocks.js";
import { DIAGRAM_COMMENTS } from "../files/diagram-comments.js";
import { type InputFile, readInput } from "../files/input-file.js";
import { textOf } from "../files/text.js";
import { indentedBlocks } from "./indented.js";
import type { Neighbours } from "./neighbours.js";

// Models read both languages well, so a diagram is kept as written.

/** Names in angle brackets are PlantUML's own libraries. */
const INCLUDE = /^[ \t]*!include(?:_once|_many|url)? +([^<!\n]+).*/gm;

function withoutComments(text: string, comment: RegExp, place: string): Document {
  return {
    blocks: indentedBlocks(text.replace(comment, ""), place),
    omissions: leftOut(place, "comments", text.match(comment) ?? []),
  };
}

export const readMermaid = (file: InputFile): Document =>
  withoutComments(textOf(file), DIAGRAM_COMMENTS.mermaid, file.name);

/** The files that it includes follow it, each once. */
export async function readPlantUml(file: InputFile, neighbours: Neighbours): Promise<Document> {
  const texts = new Map([[neighbours.path, textOf(file)]]);
  for (const [path, text] of texts) {
    for (const [, target = ""] of text.replace(DIAGRAM_COMMENTS.plantuml, "").matchAll(INCLUDE)) {
      const included = neighbours.find(target.trim(), dirname(path));
      if (!included || texts.has(included)) continue;
      texts.set(included, textOf(await readInput(included)));
      neighbours.included.add(included);
    }
  }
  return withoutComments([...texts.values()].join("\n"), DIAGRAM_COMMENTS.plantuml, file.name);
}
