import { extname } from "node:path";
import { readInput } from "../files/input-file.js";
import { isOfficeFile } from "../files/signature.js";
import { textOf } from "../files/text.js";
import type { Imported, ImportOptions } from "./imported.js";
import { jsonEntries } from "./json-entries.js";
import { statementsFrom } from "./statements.js";

export type { Imported, ImportOptions };

/** Reads statements made elsewhere, the team's own requirements, or a filled-in worksheet, whichever the file holds. */
export async function readImport(path: string, options: ImportOptions): Promise<Imported> {
  const file = await readInput(path);
  const extension = extname(path).toLowerCase();
  if (!isOfficeFile(file) && ![".csv", ".tsv"].includes(extension)) {
    const text = textOf(file);
    if ([".md", ".markdown"].includes(extension)) return importMarkdown(text, path, options);
    if (/^\.(nd)?jsonl?$/.test(extension) || /^\s*[{[]/.test(text)) {
      return statementsFrom(jsonEntries(text, path), path, options);
    }
  }
  return (await import("./table-import.js")).importTable(file, options);
}

async function importMarkdown(text: string, path: string, { controls }: ImportOptions): Promise<Imported> {
  const { markdownRequirements } = await import("./markdown-requirements.js");
  const { requirementsFrom } = await import("./requirements.js");
  return requirementsFrom(markdownRequirements(text, path), path, controls);
}
