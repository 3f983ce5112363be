import { extname } from "node:path";
import type { Block } from "../../../files/blocks.js";
import { readInput } from "../../../files/input-file.js";
import { isOfficeFile } from "../../../files/signature.js";
import { textOf } from "../../../files/text.js";
import type { Imported, ImportOptions } from "./imported.js";
import { jsonEntries } from "./json-entries.js";
import { statementsFrom } from "./statements.js";

/** Reads statements made elsewhere, the team's own requirements, or a filled-in worksheet, whichever the file holds. */
export async function readImport(path: string, options: ImportOptions): Promise<Imported> {
  const file = await readInput(path);
  const extension = extname(path).toLowerCase();
  if (extension === ".docx")
    return importDocument(await (await import("../../../files/docx.js")).docxBlocks(file), path, options);
  if (extension === ".md" || extension === ".markdown") {
    return importDocument((await import("../../../files/markdown.js")).markdownBlocks(file), path, options);
  }
  if (!isOfficeFile(file) && extension !== ".csv" && extension !== ".tsv") {
    const text = textOf(file);
    if (/^\.(nd)?jsonl?$/.test(extension) || /^\s*[{[]/.test(text))
      return statementsFrom(jsonEntries(text, path), path, options);
  }
  return (await import("./table-import.js")).importTable(file, options);
}

async function importDocument(blocks: Block[], path: string, { controls }: ImportOptions): Promise<Imported> {
  const { requirementsIn } = await import("./document-requirements.js");
  const { requirementsFrom } = await import("./requirements.js");
  return requirementsFrom(requirementsIn(blocks), path, controls);
}
