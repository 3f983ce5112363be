import type { Block } from "../../../files/blocks.js";
import { headerKey } from "../../../files/header.js";
import { isSentence } from "../../../text/obligation.js";
import { oneLine } from "../../../text/plain-text.js";
import { cardLines, rowRequirements, tableAt } from "./document-tables.js";
import { isKnownLabel, type Labelled, withoutStruck } from "./fields.js";
import type { Found } from "./imported.js";
import { referenceReader, startsAnew, withoutNumber } from "./references.js";

/** A paragraph or list item, with any reference that opens it taken off its `text`. */
export interface Line {
  kind: "paragraph" | "item";
  level: number;
  reference?: string;
  text: string;
  /** As written, with its list marker. */
  whole: string;
}

type Part =
  Line | { kind: "card"; lines: Labelled[]; whole: string } | { kind: "row"; requirement?: Found; whole: string };

export const isLine = (part: Part): part is Line => part.kind === "paragraph" || part.kind === "item";

/** What stands between one heading and the next. */
export interface Section {
  /** Its own heading first, then those above it. */
  headings: string[];
  parts: Part[];
}

const MARKER = /^(?:[-•]|\(?\w{1,2}[.)]) (?:(?:\[[ xX]\]|[☐☒]) )?/;

/** Sections that explain a document, whatever their words oblige. */
const APPARATUS =
  /^((table|list) of )?contents$|^(table|list) of (figures|tables)$|^(glossary|definitions|terminology|terms|abbreviations|acronyms|conventions|references|bibliography)( (and|of|&) .*|,.*)?$|^(revision|version|document|change) (history|log)$|^(inhaltsverzeichnis|glossar|índice|glosario|table des matières|glossaire|目录|术语)$/i;

const LOWEST_HEADING = 9;

/** A document's sections, without its contents, glossary and the like, whose headings are `skipped`. */
export function sectionsOf(document: Block[]): { sections: Section[]; skipped: string[] } {
  const blocks = document
    .map((block) => ({ ...block, text: withoutStruck(block.text), cells: block.cells?.map(withoutStruck) }))
    .filter(({ text }) => text)
    .flatMap(splitAtReferences);
  const bodyOf = ({ kind, text }: Block): string => oneLine(kind === "item" ? text.replace(MARKER, "") : text);
  const prose = blocks.filter(({ kind }) => kind === "paragraph" || kind === "item").map(bodyOf);
  const referenced = referenceReader(prose);
  const hasSentences = prose.some(isSentence);
  const titles = new Set(
    blocks.filter(({ kind }) => kind === "heading").map(({ text }) => headerKey(withoutNumber(text))),
  );
  const sections: Section[] = [{ headings: [], parts: [] }];
  let above: { text: string; level: number }[] = [];

  for (const [index, block] of blocks.entries()) {
    const { kind, level = 0 } = block;
    const { parts } = sections.at(-1) as Section;
    const { reference, text } = referenced(bodyOf(block));
    if (kind === "row") {
      if (!block.header) for (const part of tableParts(tableAt(blocks, index))) parts.push(part);
    } else if (kind === "code" || (kind !== "heading" && isContentsLine(text, titles)))
      parts.push({ kind: "row", whole: block.text });
    else if (
      kind === "heading"
        ? !isFieldHeading(block.text, parts)
        : reference && hasSentences && !isSentence(text) && !(kind === "item" && APPARATUS.test(above[0]?.text ?? ""))
    ) {
      // A numbered title that is only set in bold ranks below the real headings.
      const rank =
        kind === "heading"
          ? level
          : LOWEST_HEADING + (/^\d/.test(reference ?? "") ? (reference ?? "").split(".").length : LOWEST_HEADING);
      above = [{ text: bodyOf(block), level: rank }, ...above.filter((heading) => heading.level < rank)];
      sections.push({ headings: above.map((heading) => heading.text), parts: [] });
    } else
      parts.push({
        kind: kind === "item" ? kind : "paragraph",
        level: kind === "item" ? level : 0,
        reference,
        text,
        whole: oneLine(block.text),
      });
  }
  // Only its own section is skipped: a list of contents is often set above the first chapter's rank.
  const isApparatus = ({ headings }: Section): boolean =>
    headings.some(
      (heading, depth) => APPARATUS.test(withoutNumber(heading)) && (depth === 0 || !/contents/i.test(heading)),
    );
  return {
    sections: sections.filter((section) => !isApparatus(section)),
    skipped: sections.filter(isApparatus).flatMap(({ headings }) => headings.slice(0, 1)),
  };
}

/** Such as "Rationale" below a requirement's text. */
const isFieldHeading = (text: string, parts: Part[]): boolean =>
  parts.length > 0 && /^(rationale|justification|verification|notes?)$/i.test(text) && isKnownLabel(text);

/** A heading's words again, with at most a page number. */
const isContentsLine = (text: string, titles: Set<string>): boolean =>
  text.length < 200 &&
  (/\.{4} ?\d+$/.test(text) ||
    (!isSentence(text) && !isKnownLabel(text) && titles.has(headerKey(withoutNumber(text).replace(/ \d+$/, "")))));

function tableParts(rows: string[][]): Part[] {
  const lines = cardLines(rows);
  if (lines) return [{ kind: "card", lines, whole: rows.flat().join(" | ") }];
  const found = rowRequirements(rows);
  return found.map((requirement, index) => ({
    kind: "row",
    requirement,
    whole: rows[rows.length - found.length + index]?.join(" | ") ?? "",
  }));
}

/** Numbered lines with no empty line between them are one paragraph to Markdown. */
function splitAtReferences(block: Block): Block[] {
  if (block.kind !== "paragraph") return [block];
  const paragraphs: string[][] = [];
  for (const line of block.text.split("\n")) {
    const open = paragraphs.at(-1);
    const isLabelled = isKnownLabel(line.split(":", 1)[0] ?? "") && line.includes(":");
    if (open && !isLabelled && !startsAnew(line, { first: open[0] ?? "", last: open.at(-1) ?? "" })) open.push(line);
    else paragraphs.push([line]);
  }
  return paragraphs.map((lines) => ({ kind: "paragraph", text: lines.join("\n") }));
}
