import type { Block } from "../files/blocks.js";
import { locateColumns } from "../files/header.js";
import { COLUMNS } from "./columns.js";
import type { Listed } from "./requirements.js";

/** Such as "3.2.", "REQ-7:" or "[SR-AUTH-01]". */
const REFERENCE = /^\[?(\d+(?:\.\d+)+|[A-Z][A-Z_.-]{0,20}\d+(?:\.\d+)*[a-z]?)\]?(?:[.:)]?(?: [–—-])? |[.:)]?$)/;
const MARKER = /^(?:-|\d+\.) (?:\[[ xX]\] )?/;
const TITLE = /^\[?(REQ|SEC|NFR|FR)[-_.\d]/;
const OBLIGES = /\b(shall|must|should)\b/i;

type Found = Listed & { isProse?: boolean };

/**
 * A requirement is a paragraph that opens with a reference, a list item with its sub-items, or a table's row. Any
 * other paragraph counts if it says shall, must or should, or if the document has nothing but paragraphs.
 */
export function requirementsIn(blocks: Block[]): Listed[] {
  const found: Found[] = [];
  let headings: Block[] = [];
  /** The requirement that deeper items belong to, and its depth. */
  let open: { requirement: Found; level: number } | undefined;
  for (const block of foldTitles(blocks).flatMap(splitAtReferences)) {
    const { kind, text, level = 0 } = block;
    if (kind === "item" && open && level > open.level && !REFERENCE.test(text.replace(MARKER, ""))) {
      open.requirement.text += `\n${oneLine(text)}`;
      continue;
    }
    open = undefined;
    if (kind === "heading") headings = [block, ...headings.filter((heading) => (heading.level ?? 0) < level)];
    const above = headings.map((heading) => heading.text);
    if (kind === "row") found.push(...fromRow(block, above));
    if ((kind !== "item" && kind !== "paragraph") || /contents$/i.test(above[0] ?? "")) continue;
    const requirement = fromText(block, above);
    found.push(requirement);
    if (kind === "item" || (!requirement.isProse && text.endsWith(":"))) open = { requirement, level };
  }
  const stated = found.filter(({ text }) => text);
  return stated.some(({ isProse }) => !isProse) ? stated.filter(({ isProse }) => !isProse) : stated;
}

function fromText({ kind, text }: Block, headings: string[]): Found {
  const body = oneLine(kind === "item" ? text.replace(MARKER, "") : text);
  const [opening = "", reference] = REFERENCE.exec(body) ?? [];
  const isProse = kind === "paragraph" && !reference && !OBLIGES.test(body);
  return { reference, text: body.slice(opening.length), headings, isProse };
}

/** A heading such as "REQ-7 Lockout" names a requirement and no control. The paragraph under it, if any, is its text. */
function foldTitles(blocks: Block[]): Block[] {
  const referenceOf = (block: Block | undefined): string | undefined =>
    block?.kind === "heading" && TITLE.test(block.text) ? REFERENCE.exec(block.text)?.[1] : undefined;
  return blocks.flatMap((block, index): Block[] => {
    if (referenceOf(block))
      return blocks[index + 1]?.kind === "paragraph" ? [] : [{ kind: "paragraph", text: block.text }];
    const reference = block.kind === "paragraph" && referenceOf(blocks[index - 1]);
    return [reference ? { ...block, text: `${reference} ${block.text}` } : block];
  });
}

const oneLine = (text: string): string => text.replaceAll("\n", " ");

/** Numbered lines with no empty line between them are one paragraph to Markdown. */
function splitAtReferences(block: Block): Block[] {
  if (block.kind !== "paragraph") return [block];
  const paragraphs: Block[] = [];
  for (const line of block.text.split("\n")) {
    const open = paragraphs.at(-1);
    if (open && !REFERENCE.test(line)) open.text += `\n${line}`;
    else paragraphs.push({ kind: "paragraph", text: line });
  }
  return paragraphs;
}

function fromRow({ cells = [], header = [] }: Block, headings: string[]): Listed[] {
  const at = locateColumns(header, { columns: COLUMNS, required: ["text"] });
  const [reference, text, control] = [at?.id, at?.text, at?.control].map((index) => cells[index ?? -1]);
  // A version history has a description too, but neither ids nor obligations.
  const isRequirement =
    reference || control || /requirement/i.test(header[at?.text ?? -1] ?? "") || OBLIGES.test(text ?? "");
  return text && isRequirement ? [{ reference, text, control, headings }] : [];
}
