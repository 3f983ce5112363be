import { type Block, type Document, tidy } from "../files/blocks.js";
import type { InputFile } from "../files/input-file.js";
import { textOf } from "../files/text.js";

const MARKED = /^(#{1,6}|={1,6}) (.+)$/;
const NUMBERED = /^(\d+(?:\.\d+)*)\.? \p{Lu}.{0,60}[^.:;,!?]$/u;
const UNDERLINE = /^([=~^-])\1{2,}$/;

export const readPlain = (file: InputFile): Document => ({ blocks: plainBlocks(textOf(file)) });

/** Paragraphs lie between empty lines. A heading is marked with # or =, underlined, or a short numbered line alone. */
export function plainBlocks(text: string): Block[] {
  const paragraphs = text
    .split("\n")
    .map((line) => tidy(line) && indentOf(line) + tidy(line))
    .join("\n")
    .replace(/^\n+/, "")
    .split(/\n{2,}/);
  return paragraphs.flatMap(blocksOf);
}

/** Indentation is kept, since it may be all that says what belongs to what. */
const indentOf = (line: string): string => /^[ \t]*/.exec(line)?.[0] ?? "";

function blocksOf(paragraph: string): Block[] {
  const [first = "", second] = paragraph.split("\n", 2).map((line) => line.trim());
  const under = (heading: string, level: number, lines: number): Block[] => [
    { kind: "heading", level, text: heading },
    { kind: "paragraph", text: paragraph.split("\n").slice(lines).join("\n").trim() },
  ];
  const [, marks, marked] = MARKED.exec(first) ?? [];
  if (marks && marked) return under(marked, marks.length, 1);
  if (second && UNDERLINE.test(second)) return under(first, second[0] === "=" ? 1 : 2, 2);
  const [, number] = NUMBERED.exec(first) ?? [];
  if (number && !second) return under(first, number.split(".").length + 1, 1);
  return [{ kind: "paragraph", text: paragraph.trimEnd() }];
}
