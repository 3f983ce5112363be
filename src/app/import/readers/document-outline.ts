import type { Block } from "../../../files/blocks.js";
import { headerKey } from "../../../files/header.js";
import { isSentence, obliges } from "../../../text/obligation.js";
import { oneLine, shapeOf } from "../../../text/plain-text.js";
import { cardLines, rowRequirements, tableAt } from "./document-tables.js";
import { isKnownLabel, type Labelled, withoutStruck } from "./fields.js";
import type { Found } from "./imported.js";
import { referenceReader, titleWithReference, withoutNumber } from "./references.js";
import { titleReader } from "./run-in-titles.js";
import { splitAtReferences } from "./split-paragraphs.js";

/** A paragraph or list item, with any reference that opens it taken off its `text`. */
export interface Line {
  kind: "paragraph" | "item";
  level: number;
  reference?: string;
  title?: string;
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

/** Sections about the document itself. They hold no requirements, even if they say "shall". */
const EXPLANATORY_SECTION =
  /^((table|list) of )?contents$|^(table|list) of (figures|tables)$|^(glossary|definitions|terminology|terms|abbreviations|acronyms|conventions|references|bibliography)( (and|of|&) .*|,.*)?$|^(revision|version|document|change) (history|log)$|^(inhaltsverzeichnis|glossar|índice|glosario|table des matières|glossaire|目录|术语)$/i;

const LOWEST_HEADING = 9;
const ID_RANK = 99;

/** A title in bold ranks below every real heading: by the depth of its number or, with an id, lowest of all. */
const rankOf = (reference = ""): number =>
  /^\p{L}/u.test(reference) ? ID_RANK : LOWEST_HEADING + reference.split(".").length;

/** A document's sections, without its contents, glossary and the like, whose headings are `skipped`. */
export function sectionsOf(document: Block[]): { sections: Section[]; skipped: string[] } {
  const blocks = document
    .map((block) => ({ ...block, text: withoutStruck(block.text), cells: block.cells?.map(withoutStruck) }))
    // An item that is struck out leaves its bullet or number behind.
    .filter(
      ({ kind, text }, index) =>
        text && !(kind === "item" && text !== document[index]?.text && !`${text} `.replace(MARKER, "")),
    )
    .flatMap(splitAtReferences);
  const bodyOf = ({ kind, text }: Block): string => oneLine(kind === "item" ? text.replace(MARKER, "") : text);
  const prose = blocks.filter(({ kind }) => kind === "paragraph" || kind === "item").map(bodyOf);
  const referenced = referenceReader(prose);
  /** What follows a block's id, with its line breaks. */
  const afterId = (block: Block): string => {
    const { reference } = referenced(bodyOf(block));
    return reference
      ? block.text.slice(block.text.indexOf(reference) + reference.length).replace(/^[\s\].:)–—-]+/, "")
      : "";
  };
  const titled = titleReader(blocks.filter(({ kind }) => kind === "paragraph" || kind === "item").map(afterId));
  const hasSentences = prose.some(isSentence);
  const titles = new Set(
    blocks.filter(({ kind }) => kind === "heading").map(({ text }) => headerKey(withoutNumber(text))),
  );
  const sections: Section[] = [{ headings: [], parts: [] }];
  let above: { text: string; level: number }[] = [];

  const begin = (rank: number, heading?: string): void => {
    above = [...(heading ? [{ text: heading, level: rank }] : []), ...above.filter(({ level }) => level < rank)];
    sections.push({ headings: above.map(({ text }) => text), parts: [] });
  };
  const partsSoFar = (): Part[] => (sections.at(-1) as Section).parts;

  /** A numbered title that is only set in bold. A long one is recognised by the requirement below it. */
  function isTitle(block: Block, next: Block | undefined): boolean {
    const { reference, text } = referenced(bodyOf(block));
    if (!reference || !hasSentences || (block.kind === "item" && EXPLANATORY_SECTION.test(above[0]?.text ?? "")))
      return false;
    const isAboveText = next?.kind === "paragraph" && obliges(next.text) && !referenced(next.text).reference;
    return !isSentence(text) || (isAboveText && !obliges(text) && !/[.:;。]$/.test(text));
  }

  for (const [index, block] of blocks.entries()) {
    const { kind, level = 0 } = block;
    const { reference, text } = referenced(bodyOf(block));
    if (kind === "row") {
      if (!block.header) for (const part of tableParts(tableAt(blocks, index))) partsSoFar().push(part);
    } else if (kind === "code" || (kind !== "heading" && isContentsLine(text, titles)))
      partsSoFar().push({ kind: "row", whole: block.text });
    else if (kind === "heading" && !isFieldHeading(block.text, partsSoFar())) begin(level, bodyOf(block));
    else if (isTitle(block, blocks[index + 1])) begin(rankOf(reference), bodyOf(block));
    else {
      // The next requirement ends the text of a titled one.
      const [open] = above;
      const isNext =
        open?.level === ID_RANK ||
        shapeOf(titleWithReference(open?.text ?? "")?.reference ?? "") === shapeOf(reference ?? "");
      if (open && isNext && rankOf(reference) === ID_RANK && partsSoFar().length > 0) begin(open.level);
      const parted = titled(afterId(block));
      const isItem = kind === "item";
      partsSoFar().push({
        kind: isItem ? kind : "paragraph",
        level: isItem ? level : 0,
        reference,
        title: parted?.title,
        text: parted ? oneLine(parted.text) : text,
        whole: oneLine(block.text),
      });
    }
  }
  // Only its own section is skipped: a list of contents is often set above the first chapter's rank.
  const isApparatus = ({ headings }: Section): boolean =>
    headings.some(
      (heading, depth) =>
        EXPLANATORY_SECTION.test(withoutNumber(heading)) && (depth === 0 || !/contents/i.test(heading)),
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
