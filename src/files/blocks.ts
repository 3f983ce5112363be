/** A document as a flat list, whatever its format. */
export interface Block {
  kind: "heading" | "paragraph" | "item" | "row" | "code";
  /** An item's text begins with its marker, such as "- " or "2. ". */
  text: string;
  /** From 1: the rank of a heading, or the depth of an item. */
  level?: number;
  page?: number;
  /** For a row of a table: its cells, and those of the table's first row, unless it is that row. */
  cells?: string[];
  header?: string[];
}

export const rowText = (cells: string[]): string => `| ${cells.join(" | ")} |`;

/** Collapses white space, and drops the invisible characters that word processors leave behind. */
export const tidy = (text: string): string =>
  text
    .replace(/[\u00ad\u200b\u2060\ufeff]|(?!\s)\p{Cc}/gu, "")
    .replace(/\s+/g, " ")
    .trim();
