import { clip } from "../text/plain-text.js";

/** An image, as a document refers to it. */
export interface ImageLink {
  /** A path from the document, an address, or a key of the document's `embedded` images. */
  source: string;
  /** Its alternative text, or what else a reader would call it. */
  label: string;
}

/** A document as a flat list, whatever its format. */
export interface Block {
  kind: "heading" | "paragraph" | "item" | "row" | "code";
  /** An item's text begins with its marker, such as "- ", "2. " or "SEC-101 ". Empty if the block is only an image. */
  text: string;
  /** From 1: the rank of a heading, or the depth of an item. */
  level?: number;
  page?: number;
  /** For a row of a table: its cells, and those of the table's first row, unless it is that row. */
  cells?: string[];
  header?: string[];
  images?: ImageLink[];
}

/** What a reader makes of one file. */
export interface Document {
  blocks: Block[];
  /** What was left out, each as a sentence for the user. */
  omissions?: string[];
  /** The images that the file itself holds, by their `source`. */
  embedded?: Map<string, Uint8Array>;
}

export const rowText = (cells: string[]): string => `| ${cells.join(" | ")} |`;

export const withText = (blocks: Block[]): Block[] => blocks.filter(({ text }) => text);

/** Collapses white space, and drops the invisible characters that word processors leave behind. */
export const tidy = (text: string): string =>
  text
    .replace(/\u00ad\s*|[\u200b\u2060\ufeff\u{e0000}-\u{e007f}]|(?!\s)\p{Cc}/gu, "")
    .replace(/\s+/g, " ")
    .trim();

/** Names one kind of text that a file holds and a reader left out, by how its first piece begins. */
export function leftOut(place: string, kind: string, pieces: string[]): string[] {
  const [first, ...more] = pieces.map(tidy).filter(Boolean);
  if (!first) return [];
  const opening = clip(first, 41);
  return [`${place}: left out ${kind} (“${opening}”${more.length > 0 ? ` and ${more.length} more` : ""}).`];
}
