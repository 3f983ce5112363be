import type { Block, Document } from "../files/blocks.js";
import { readDocx } from "../files/docx.js";
import type { InputFile } from "../files/input-file.js";

/** What the page headers and footers say is read once, at the start. */
export async function readWord(file: InputFile): Promise<Document> {
  const { blocks, margins, ...rest } = await readDocx(file);
  const marginal = margins.map((text): Block => ({ kind: "paragraph", text: `On each page: ${text}` }));
  const title = blocks[0]?.kind === "heading" ? 1 : 0;
  return { ...rest, blocks: [...blocks.slice(0, title), ...marginal, ...blocks.slice(title)] };
}
