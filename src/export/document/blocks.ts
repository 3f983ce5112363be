import { sumOf } from "../../domain/collections.js";
import { digest } from "../../domain/digest.js";
import { joined, oneLine } from "../../text/plain-text.js";

/** A run of text. A `blank` is shown in brackets. */
export interface Span {
  text: string;
  mark?: "strong" | "quiet" | "blank" | "added" | "removed";
  /** The anchor that it leads to. */
  link?: string;
  anchor?: string;
}

export interface Heading {
  kind: "heading";
  level: 1 | 2 | 3;
  text: string;
  anchor?: string;
  newPage?: boolean;
}

export interface Paragraph {
  kind: "paragraph";
  /** A `label` heads what follows it, and is not in the table of contents. */
  style: "body" | "label" | "requirement" | "quote" | "warning" | "caption";
  spans: Span[];
}

export interface Facts {
  kind: "facts";
  facts: { label: string; spans: Span[] }[];
}

export interface Table {
  kind: "table";
  /** Each has its share of the page's width, in percent. */
  columns: { header: string; share: number }[];
  rows: Span[][][];
}

/** One diagram, in the form that each format can show. The size is in CSS pixels. */
export interface Diagram {
  kind: "diagram";
  svg: string;
  mermaid: string;
  width: number;
  height: number;
}

export type OutlineBlock = Heading | Paragraph | Facts | Table | Diagram;

/** A document's content, which Markdown, HTML and DOCX each only lay out. */
export interface Outline {
  title: string;
  subtitle: string;
  /** Which state of the specification this is, for the foot of every page. */
  version: string;
  /** ISO 8601, UTC. */
  date: string;
  /** What stands under the title. With it come a page of its own and a table of contents. */
  titlePage?: OutlineBlock[];
  blocks: OutlineBlock[];
}

export const nameOf = ({ title, subtitle }: Outline): string => joined([title, subtitle], ": ");

export const contentsOf = ({ blocks }: Outline): Heading[] =>
  blocks.filter((block): block is Heading => block.kind === "heading" && block.level < 3);

/** Text with no mark or link may be given as it is. */
export type Content = string | Span[];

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

/** Short facts as one, under the first's label, so that they share a line. */
export function sharingLine(contents: Record<string, Content>): Record<string, Content> {
  const [first, ...others] = facts(contents).facts;
  const rest = others.flatMap(({ label, spans }): Span[] => [{ text: ` · ${label}: `, mark: "quiet" }, ...spans]);
  return first ? { [first.label]: [...first.spans, ...rest] } : {};
}

/** Columns with no content are left out, and the others take their room. No block at all when there are no rows. */
export function table(shares: Record<string, number>, contents: Content[][]): Table[] {
  const rows = contents.map((row) => row.map(spansOf));
  const used = Object.entries(shares)
    .map(([header, share], index) => ({ header, share, index }))
    .filter(({ index }) => rows.some((row) => !isEmpty(row[index] ?? [])));
  const total = sumOf(used, ({ share }) => share);
  const columns = used.map(({ header, share }) => ({ header, share: Math.floor((1000 * share) / total) / 10 }));
  const kept = rows.map((row) => used.map(({ index }) => row[index] ?? []));
  return used.length > 0 ? [{ kind: "table", columns, rows: kept }] : [];
}

/** Short, and of letters and digits, as Word's bookmarks must be. */
export const anchorOf = (kind: "section" | "control" | "requirement" | "threat" | "place", id: string): string =>
  `${kind}_${digest(id)}`;

export const separated = (spans: Span[], separator: string): Span[] =>
  spans.flatMap((span, index) => (index === 0 ? span : [{ text: separator }, span]));

/** A heading and what stands under it. With nothing there, the section is left out. */
export interface Section {
  title: string;
  blocks?: OutlineBlock[];
  subsections?: Section[];
  newPage?: boolean;
  /** In place of the next number, such as "A". */
  letter?: string;
}

const hasContent = ({ blocks = [], subsections = [] }: Section): boolean =>
  blocks.length > 0 || subsections.some(hasContent);

/** Sections under numbered headings: 1, 1.1, 1.2, 2. */
export const numbered = (sections: Section[], parent?: string): OutlineBlock[] =>
  sections.filter(hasContent).flatMap(({ title, blocks = [], subsections = [], newPage, letter }, index) => {
    const number = joined([parent, letter ?? String(index + 1)], ".");
    const head = heading(parent ? 2 : 1, `${number} ${title}`, anchorOf("section", number));
    return [{ ...head, newPage }, ...blocks, ...numbered(subsections, number)];
  });
