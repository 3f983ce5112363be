import { type Document, leftOut } from "../files/blocks.js";
import type { InputFile } from "../files/input-file.js";
import { textOf } from "../files/text.js";
import { plainBlocks } from "./plain.js";

/** Two dots that open no directive, footnote, target or substitution, with the indented lines below them. */
const COMMENT = /^\.\.(?: (?![_[|]|[\w:+.-]+ ?::).*)?$(?:\n+[ \t].*)*/gm;
const INCLUDE = /(?<=^\.\. (?:literal)?include:: ).+/gm;

/** Reads reStructuredText as it is written, without its comments. */
export function readRestructuredText(file: InputFile): Document {
  const text = textOf(file);
  return {
    blocks: plainBlocks(text.replace(COMMENT, "")),
    omissions: [
      ...leftOut(file.name, "comments", text.match(COMMENT)?.map((comment) => comment.slice(2)) ?? []),
      ...leftOut(file.name, "includes", text.match(INCLUDE) ?? []),
    ],
  };
}
