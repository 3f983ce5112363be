import type { Block } from "../../../files/blocks.js";
import { locateColumns, quoted } from "../../../files/header.js";
import { obliges } from "../../../text/obligation.js";
import { COLUMNS } from "./columns.js";
import { referenceInTitle, referenceReader, startsAnew } from "./references.js";
import type { Listed } from "./requirements.js";

const MARKER = /^(?:-|\d+\.) (?:\[[ xX]\] )?/;

const CONTENTS = /^[\d. ]*(table of )?contents$/i;

type Found = Listed & { isProse?: boolean };

/**
 * A requirement is a paragraph that opens with a reference, a list item with its sub-items, or a table's row. Any
 * other paragraph counts if it obliges, or if the document has nothing but paragraphs.
 */
export function requirementsIn(document: Block[]): { listed: Listed[]; omissions: string[] } {
  const blocks = foldTitles(document).flatMap(splitAtReferences);
  const referenced = referenceReader(blocks.filter(({ kind }) => kind !== "heading").map(bodyOf));
  const found: Found[] = [];
  let headings: Block[] = [];
  /** The requirement that deeper items belong to, and its depth. */
  let open: { requirement: Found; level: number } | undefined;
  for (const block of blocks) {
    const { kind, level = 0 } = block;
    const { reference, text } = referenced(bodyOf(block));
    if (kind === "item" && open && level > open.level && !reference) {
      open.requirement.text += `\n${oneLine(block.text)}`;
      continue;
    }
    open = undefined;
    if (kind === "heading") headings = [block, ...headings.filter((heading) => (heading.level ?? 0) < level)];
    const above = headings.map((heading) => heading.text);
    if (kind === "row" && block.header) found.push(fromRow(block, above));
    if ((kind !== "item" && kind !== "paragraph") || CONTENTS.test(above[0] ?? "")) continue;
    const isProse = kind === "paragraph" && !reference && !obliges(text);
    const requirement = { reference, text, headings: above, isProse };
    found.push(requirement);
    if (kind === "item" || (!isProse && text.endsWith(":"))) open = { requirement, level };
  }
  return withoutProse(found.filter(({ text }) => text));
}

function withoutProse(found: Found[]): { listed: Listed[]; omissions: string[] } {
  const stated = found.filter(({ isProse }) => !isProse);
  const listed = new Set(stated.length > 0 ? stated : found.filter(({ text }) => !text.startsWith("|")));
  const skipped = found.filter((one) => !listed.has(one)).map(({ text }) => text);
  const omission = `Left out as no requirement: ${quoted(skipped)}.`;
  return {
    listed: Array.from(listed, ({ isProse: _, ...requirement }) => requirement),
    omissions: skipped.length > 0 ? [omission] : [],
  };
}

const oneLine = (text: string): string => text.replaceAll("\n", " ");

const bodyOf = ({ kind, text }: Block): string => oneLine(kind === "item" ? text.replace(MARKER, "") : text);

/** Of the paragraphs under a requirement's own heading, its text is the first that obliges, or else the longest. */
function foldTitles(blocks: Block[]): Block[] {
  const references = new Map<Block, string>();
  return blocks.flatMap((block, index): Block[] => {
    const given = references.get(block);
    if (given) return [{ ...block, text: `${given} ${block.text}` }];
    const reference = block.kind === "heading" && referenceInTitle(block.text);
    if (!reference) return [block];
    let end = index + 1;
    while (blocks[end]?.kind === "paragraph") end++;
    const below = blocks.slice(index + 1, end);
    const body = below.find(({ text }) => obliges(text)) ?? below.sort((a, b) => b.text.length - a.text.length)[0];
    if (body) references.set(body, reference);
    return body ? [] : [{ kind: "paragraph", text: block.text }];
  });
}

/** Numbered lines with no empty line between them are one paragraph to Markdown. */
function splitAtReferences(block: Block): Block[] {
  if (block.kind !== "paragraph") return [block];
  const paragraphs: Block[] = [];
  for (const line of block.text.split("\n")) {
    const open = paragraphs.at(-1);
    if (open && !startsAnew(line, open.text)) open.text += `\n${line}`;
    else paragraphs.push({ kind: "paragraph", text: line });
  }
  return paragraphs;
}

/** Under a header that names no text column, the text is the cell that obliges. */
function fromRow({ text: whole, cells = [], header = [] }: Block, headings: string[]): Found {
  const at = locateColumns(header, { columns: COLUMNS, required: [] });
  const [reference, named, control] = [at?.id, at?.text, at?.control].map((index) => cells[index ?? -1]);
  const text = named ?? cells.find(obliges);
  // A version history has a description too, but neither ids nor obligations.
  const isRequirement =
    reference || control || /requirement/i.test(header[at?.text ?? -1] ?? "") || obliges(text ?? "");
  return text && isRequirement ? { reference, text, control, headings } : { text: whole, headings, isProse: true };
}
