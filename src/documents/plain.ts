import { type Block, tidy } from "../files/blocks.js";
import type { InputFile } from "../files/input-file.js";
import { textOf } from "../files/text.js";

const MARKED = /^(#{1,6}|={1,6}) (.+)$/;
const NUMBERED = /^(\d+(?:\.\d+)*)\.? \p{Lu}.{0,60}[^.:;,!?]$/u;
const UNDERLINE = /^([=~^-])\1{2,}$/;

/** Paragraphs lie between empty lines. A heading is marked with # or =, underlined, or a short numbered line alone. */
export function plainBlocks(file: InputFile): Block[] {
  const paragraphs = textOf(file)
    .split("\n")
    .map(tidy)
    .join("\n")
    .trim()
    .split(/\n{2,}/);
  return paragraphs.flatMap(blocksOf);
}

function blocksOf(paragraph: string): Block[] {
  const [first = "", second] = paragraph.split("\n", 2);
  const under = (heading: string, level: number, skipped: string): Block[] => [
    { kind: "heading", level, text: heading },
    { kind: "paragraph", text: paragraph.slice(skipped.length).trim() },
  ];
  const [, marks, marked] = MARKED.exec(first) ?? [];
  if (marks && marked) return under(marked, marks.length, first);
  if (second && UNDERLINE.test(second)) return under(first, second[0] === "=" ? 1 : 2, `${first}\n${second}`);
  const [, number] = NUMBERED.exec(paragraph) ?? [];
  if (number && !second) return under(first, number.split(".").length + 1, first);
  return [{ kind: "paragraph", text: paragraph }];
}
