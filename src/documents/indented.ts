import { LIMITS } from "../domain/limits.js";
import type { Block } from "../files/blocks.js";
import { tooDeep } from "../files/input-file.js";

/** In characters. With its parents' lines, a piece this long still fits one passage. */
const LONGEST = 1000;
const LONGEST_PARENT = 80;

interface Line {
  text: string;
  children: Line[];
  /** With all that is under it. */
  size: number;
}

/** Cuts indented text, such as YAML, between its branches. Each piece repeats the lines that it lies under. */
export const indentedBlocks = (text: string, place: string): Block[] => piecesOf(treeOf(text, place), "");

function treeOf(text: string, place: string): Line[] {
  const root: Line = { text: "", children: [], size: 0 };
  const open = [{ line: root, indent: -1 }];
  for (const written of text
    .split("\n")
    .map((line) => line.trimEnd())
    .filter(Boolean)) {
    const spaces = written.search(/\S/);
    // YAML lets a list stand level with its key. A comment or a closing bracket belongs to what is open.
    const indent = /^\s*(#|%%)/.test(written)
      ? Math.max(spaces, open.at(-1)?.indent ?? 0)
      : spaces + (/^\s*(- |[\]}],?$)/.test(written) ? 0.5 : 0);
    while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
    if (open.length > LIMITS.nesting) throw tooDeep(place);
    const line: Line = { text: written, children: [], size: 0 };
    open.at(-1)?.line.children.push(line);
    open.push({ line, indent });
    for (const parent of open) parent.line.size += written.length + 1;
  }
  return root.children;
}

const whole = ({ text, children }: Line): string => [text, ...children.map(whole)].join("\n");

function piecesOf(lines: Line[], parents: string): Block[] {
  const blocks: Block[] = [];
  let open: Block | undefined;
  for (const line of lines) {
    if (line.size > LONGEST && line.children.length > 0) {
      if (line.text.length > LONGEST_PARENT) blocks.push({ kind: "code", text: parents + line.text });
      const shown = line.text.replace(new RegExp(`^(.{${LONGEST_PARENT}}).+`, "u"), "$1…");
      for (const block of piecesOf(line.children, `${parents}${shown}\n`)) blocks.push(block);
      open = undefined;
    } else if (open && open.text.length - parents.length + line.size <= LONGEST) open.text += `\n${whole(line)}`;
    else {
      open = { kind: "code", text: parents + whole(line) };
      blocks.push(open);
    }
  }
  return blocks;
}
