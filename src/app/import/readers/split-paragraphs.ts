import type { Block } from "../../../files/blocks.js";
import { shapeOf } from "../../../text/plain-text.js";
import { isKnownLabel } from "./fields.js";
import { leadingReference, startsAnew } from "./references.js";

/** Numbered lines with no empty line between them are one paragraph to Markdown. */
export function splitAtReferences(block: Block): Block[] {
  if (block.kind !== "paragraph") return [block];
  const paragraphs: string[][] = [];
  for (const line of block.text.split("\n").flatMap(splitRunOn)) {
    const open = paragraphs.at(-1);
    const isLabelled = isKnownLabel(line.split(":", 1)[0] ?? "") && line.includes(":");
    if (open && !isLabelled && !startsAnew(line, { first: open[0] ?? "", last: open.at(-1) ?? "" })) open.push(line);
    else paragraphs.push([line]);
  }
  return paragraphs.map((lines) => ({ kind: "paragraph", text: lines.join("\n") }));
}

/** In a PDF, requirements that follow closely run on in one line. Each begins a sentence with an id like the first's. */
function splitRunOn(line: string): string[] {
  const first = leadingReference(line);
  if (!first || /^\d/.test(first)) return [line];
  const parts: string[] = [];
  for (const sentence of line.split(/(?<=\.) /)) {
    const reference = leadingReference(sentence) ?? "";
    const opensRequirement =
      shapeOf(reference) === shapeOf(first) && !/^ \p{Ll}/u.test(sentence.slice(reference.length));
    if (parts.length === 0 || opensRequirement) parts.push(sentence);
    else parts[parts.length - 1] += ` ${sentence}`;
  }
  return parts;
}
