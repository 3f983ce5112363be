import { digest } from "../domain/digest.js";
import { oneLine } from "../text/plain-text.js";

/** A run of text. `link` is the anchor of a heading. A `blank` is shown in brackets. */
export interface Span {
  text: string;
  mark?: "strong" | "blank";
  link?: string;
}

export interface Heading {
  kind: "heading";
  level: 1 | 2 | 3;
  text: string;
  anchor?: string;
}

export interface Paragraph {
  kind: "paragraph";
  style: "body" | "requirement" | "quote" | "warning";
  spans: Span[];
}

export interface Facts {
  kind: "facts";
  facts: { label: string; spans: Span[] }[];
}

export interface Table {
  kind: "table";
  /** The shares of the page's width add up to 100. */
  columns: { header: string; share: number }[];
  rows: Span[][][];
}

export type OutlineBlock = Heading | Paragraph | Facts | Table;

/** A document's content, which Markdown, HTML and DOCX each only lay out. */
export interface Outline {
  title: string;
  subtitle: string;
  /** Links to the sections. */
  contents: Span[];
  blocks: OutlineBlock[];
}

/** Text with no mark or link may be given as it is. */
type Content = string | Span[];

const spansOf = (content: Content): Span[] => (typeof content === "string" ? [{ text: content }] : content);

export const heading = (level: Heading["level"], text: string, anchor?: string): Heading => ({
  kind: "heading",
  level,
  text: oneLine(text),
  anchor,
});

const isEmpty = (spans: Span[]): boolean => spans.every(({ text }) => text.trim() === "");

/** No block at all when there is nothing to say. */
export function paragraph(content: Content, style: Paragraph["style"] = "body"): Paragraph[] {
  const spans = spansOf(content);
  return isEmpty(spans) ? [] : [{ kind: "paragraph", style, spans }];
}

export const warning = (lead: string, text: string): Paragraph[] =>
  paragraph([{ text: lead, mark: "strong" }, { text: ` ${text}` }], "warning");

/** Facts with no content are left out. */
export const facts = (contents: Record<string, Content>): Facts => ({
  kind: "facts",
  facts: Object.entries(contents)
    .map(([label, content]) => ({ label, spans: spansOf(content) }))
    .filter(({ spans }) => !isEmpty(spans)),
});

export const table = (shares: Record<string, number>, rows: Content[][]): Table => ({
  kind: "table",
  columns: Object.entries(shares).map(([header, share]) => ({ header, share })),
  rows: rows.map((row) => row.map(spansOf)),
});

/** Short, and of letters and digits, as Word's bookmarks must be. */
export const anchorOf = (kind: "section" | "control" | "requirement" | "place", id: string): string =>
  `${kind}_${digest(id)}`;

export const separated = (spans: Span[], separator: string): Span[] =>
  spans.flatMap((span, index) => (index === 0 ? span : [{ text: separator }, span]));
