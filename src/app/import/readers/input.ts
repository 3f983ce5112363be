import { extname } from "node:path";
import type { InputFile } from "../../../files/input-file.js";
import { parseJsonAsWritten } from "../../../files/json.js";
import { isOfficeFile, isPdf } from "../../../files/signature.js";
import { findTables } from "../../../files/table.js";
import { textOf } from "../../../files/text.js";
import { fieldNamed } from "./fields.js";

/** A file to import, read as far as it takes to tell its format. */
export interface ImportInput {
  file: InputFile;
  /** `records` is JSON Lines or a JSON array, and `tree` any other JSON or YAML. */
  syntax: "document" | "table" | "records" | "tree" | "xml";
  /** Of a tree. */
  data?: unknown;
  /** Of XML: the name of its root element, without any prefix. */
  root?: string;
}

const DOCUMENT = /^\.(docx|md|markdown|html?|pdf)$/;

export async function inputOf(file: InputFile): Promise<ImportInput> {
  const extension = extname(file.name).toLowerCase();
  if (DOCUMENT.test(extension) || isPdf(file)) return { file, syntax: "document" };
  if (extension === ".reqifz") return { file, syntax: "xml", root: "REQ-IF" };
  if (isOfficeFile(file) || extension === ".csv" || extension === ".tsv") return { file, syntax: "table" };
  const text = textOf(file);
  if (/^\s*</.test(text)) return { file, syntax: "xml", root: /<(?:[\w.-]+:)?([A-Za-z][\w.-]*)[\s/>]/.exec(text)?.[1] };
  if (/^\.ya?ml$/.test(extension)) {
    return { file, syntax: "tree", data: (await import("../../../files/yaml.js")).parseYaml(text, file.name) };
  }
  const isLines = /^\.(ndjson|jsonl)$/.test(extension) || (/^\s*\{/.test(text) && /\}[ \t]*\n\s*\{/.test(text));
  if (!isLines && /^\s*\{/.test(text)) return { file, syntax: "tree", data: parseJsonAsWritten(text, file.name) };
  if (isLines || extension === ".json" || /^\s*\[/.test(text)) return { file, syntax: "records" };
  const hasHeader = text
    .split("\n", 10)
    .some((line) => /[,;\t|]/.test(line) && line.split(/[,;\t|]/).some((cell) => fieldNamed(cell)));
  return { file, syntax: extension === ".txt" && !hasHeader ? "document" : "table" };
}

/** Whether it is a table with all of these headers. */
export async function hasColumns({ file, syntax }: ImportInput, headers: string[]): Promise<boolean> {
  if (syntax !== "table") return false;
  const columns = Object.fromEntries(headers.map((header) => [header, []]));
  return (await findTables(file, { columns, required: headers })).tables.length > 0;
}
