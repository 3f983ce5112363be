import type { Control } from "../../domain/catalog.js";
import { byId, unique } from "../../domain/collections.js";
import { ReqfuseError } from "../../domain/errors.js";
import { formatList, plural } from "../../domain/wording.js";
import { joined } from "../../text/plain-text.js";
import type { Imported, ReadOptions } from "./readers/imported.js";
import { readImport } from "./readers/read-import.js";
import { controlsOf } from "./requirements.js";
import { summaryOfTests } from "./tests.js";

export interface ImportedFile {
  path: string;
  content: Imported;
  /** How it was read, in a line. */
  summary: string;
}

/** What one row, paragraph or record of a file becomes. */
export interface ImportedRow {
  place?: string;
  id?: string;
  text: string;
  result: string;
}

/** The effect of one file on the project. */
export interface Taken {
  rows: ImportedRow[];
  /** The controls whose candidates are to be regrouped. */
  changed: string[];
  problems: string[];
  /** What was left out, and is no fault of the file. */
  notes?: string[];
}

/** Reads the files in order, each knowing the controls that the earlier ones defined. */
export async function readFiles(paths: string[], { controls, ...options }: ReadOptions): Promise<ImportedFile[]> {
  const known = [...controls];
  const files: ImportedFile[] = [];
  for (const path of paths) {
    const content = await readImport(path, { ...options, controls: known });
    if (content.kind === "requirements" && isCatalogue(content.requirements)) {
      throw new ReqfuseError(
        `${path} has {placeholders} throughout, so it looks like a control catalogue, not requirements.`,
        { setting: "controls" },
      );
    }
    files.push({ path, content, summary: `${path}: ${summaryOf(content, controls)}` });
    if ("controls" in content) known.push(...content.controls);
  }
  return files;
}

const isCatalogue = (rows: { text: string }[]): boolean =>
  2 * rows.filter(({ text }) => /(^|\s)\{[^{}]+\}/.test(text)).length > rows.length;

function summaryOf(content: Imported, controls: Control[]): string {
  if (content.kind === "issues") return `Jira's export of ${plural(content.issues.length, "issue")}.`;
  if (content.kind === "tests") return summaryOfTests(content);
  if (content.kind === "worksheet") {
    const [decided, noted] = [content.rows.filter(({ decision }) => decision), content.rows.filter(({ note }) => note)];
    return `a worksheet with ${plural(decided.length, "decision")}${noted.length > 0 ? ` and ${plural(noted.length, "note")}` : ""}.`;
  }
  const [what, uses] =
    content.kind === "statements"
      ? [
          `${plural(content.statements.length, "statement")} from ${plural(content.runs.length, "run")}`,
          content.answers.map(({ control }) => control),
        ]
      : [
          `${plural(content.requirements.length, "requirement")} of the team's own`,
          content.requirements.flatMap(controlsOf),
        ];
  const known = byId(controls);
  const unknown = known.size === 0 ? [] : unique(uses).filter((id) => !known.has(id));
  const added = unknown.length > 0 && `These controls are new to the project, and are added: ${formatList(unknown)}.`;
  return joined([`${what}.`, added, ...(content.kind === "requirements" ? content.omissions : [])], " ");
}
