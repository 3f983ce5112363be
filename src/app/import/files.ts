import type { Control } from "../../domain/catalog.js";
import { byId, unique } from "../../domain/collections.js";
import { ReqfuseError } from "../../domain/errors.js";
import { formatList, plural } from "../../domain/wording.js";
import { joined } from "../../text/plain-text.js";
import type { Imported, ImportOptions } from "./readers/imported.js";
import { readImport } from "./readers/read-import.js";

export interface ImportedFile {
  path: string;
  content: Imported;
  /** How it was read, in a line. */
  summary: string;
}

/** Reads the files in order, each knowing the controls that the earlier ones defined. */
export async function readFiles(paths: string[], { model, controls }: ImportOptions): Promise<ImportedFile[]> {
  const known = [...controls];
  const files: ImportedFile[] = [];
  for (const path of paths) {
    const content = await readImport(path, { model, controls: known });
    if (content.kind === "requirements" && isCatalogue(content.requirements)) {
      throw new ReqfuseError(`${path} has {placeholders} throughout, so it is a catalogue. Name it with --controls.`);
    }
    files.push({ path, content, summary: `${path}: ${summaryOf(content, controls)}` });
    if (content.kind !== "worksheet") known.push(...content.controls);
  }
  return files;
}

const isCatalogue = (rows: { text: string }[]): boolean =>
  2 * rows.filter(({ text }) => /(^|\s)\{[^{}]+\}/.test(text)).length > rows.length;

function summaryOf(content: Imported, controls: Control[]): string {
  if (content.kind === "worksheet")
    return `a worksheet with ${plural(content.rows.filter(({ decision }) => decision).length, "decision")}.`;
  const [what, uses] =
    content.kind === "statements"
      ? [
          `${plural(content.statements.length, "statement")} from ${plural(content.runs.length, "run")}`,
          content.answers,
        ]
      : [
          `${plural(unique(content.requirements.map(({ text }) => text)).length, "requirement")} of the team's own`,
          content.requirements,
        ];
  const known = byId(controls);
  const strangers = known.size === 0 ? [] : unique(uses.map(({ control }) => control)).filter((id) => !known.has(id));
  const added = strangers.length > 0 && `Not among the project's controls, and so added: ${formatList(strangers)}.`;
  return joined([`${what}.`, added, ...(content.kind === "requirements" ? content.omissions : [])], " ");
}
