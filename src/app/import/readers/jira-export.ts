import { trackingCodeIn } from "../../../export/jira-tracking.js";
import { isOfficeFile } from "../../../files/signature.js";
import { cellOf, findTables, tablesIn } from "../../../files/table.js";
import { textOf } from "../../../files/text.js";
import type { ReadOptions } from "./imported.js";
import { hasColumns, type ImportInput } from "./input.js";

/** Jira heads its columns in the user's language. Dates, which it also localises, are not read. */
const COLUMNS = {
  key: ["Issue key", "Work item key", "Vorgangsschlüssel", "Clé de ticket", "Clave de incidencia"],
  id: ["Issue id", "Work item ID", "Vorgangs-ID", "ID de ticket", "ID de la incidencia"],
  summary: ["Zusammenfassung", "Résumé", "Resumen"],
  description: ["Beschreibung", "Descripción"],
  type: ["Issue Type", "Work type", "Vorgangstyp", "Type de ticket", "Tipo de incidencia"],
  status: ["État", "Estado"],
  resolution: ["Lösung", "Résolution", "Resolución"],
  priority: [],
};

type Column = keyof typeof COLUMNS;

const WANTED = { columns: COLUMNS, required: ["key"] as Column[] };

/** A cell is undefined where the export lacks its column. */
export type ExportedIssue = { place: string; key: string } & Partial<Record<Column, string>>;

export interface ImportedIssues {
  kind: "issues";
  issues: ExportedIssue[];
}

/** As an issue's summary has it, perhaps after a prefix that the team has added. */
export const requirementIdIn = (summary = ""): string | undefined => /\b(REQ-\d+)(?: \(\w+\))?: /.exec(summary)?.[1];

/** In any language, Jira puts an issue's number after its key. */
const KEY_AND_NUMBER = /\b[A-Z][A-Z\d_]*-\d+"?[,;\t]"?\d{4,}\b/;

/** Reading it will ask for the columns. As a table, it would add every requirement a second time. */
async function hasUnknownHeaders(input: ImportInput): Promise<boolean> {
  if (isOfficeFile(input.file)) return false;
  const text = textOf(input.file);
  if (KEY_AND_NUMBER.test(text) && requirementIdIn(text)) return true;
  return trackingCodeIn(text) !== undefined && !(await hasColumns(input, ["summary", "issue type", "description"]));
}

/** Only issues that reqfuse filed count. An export of others is a table of the team's own requirements. */
export async function isJiraExport(input: ImportInput, options: ReadOptions): Promise<boolean> {
  const { columns = {}, sheet, issueKeys } = options;
  if (!issueKeys || Object.keys(columns).some((field) => !(field.toLowerCase() in COLUMNS))) return false;
  const [table] = (await findTables(input.file, WANTED, { columns, sheet })).tables;
  if (!table) return hasUnknownHeaders(input);
  // The file that reqfuse writes for Jira has keys too, but no status, and no id in a row with a key.
  const hasIds = table.rows.some((row) => cellOf(table, row, "key") && cellOf(table, row, "id"));
  if (!("status" in table.at || hasIds || columns.key)) return false;
  return table.rows.some(
    (row) =>
      issueKeys.has(cellOf(table, row, "key")) ||
      requirementIdIn(cellOf(table, row, "summary")) ||
      row.cells.some((cell) => trackingCodeIn(cell)),
  );
}

/** With all fields or the current ones. */
export async function readJiraExport({ file }: ImportInput, options: ReadOptions): Promise<ImportedIssues> {
  const [table] = (await tablesIn(file, WANTED, options)).tables;
  const present = (Object.keys(table.at) as Column[]).filter((column) => table.at[column] !== undefined);
  const issues = table.rows.map((row) => ({
    description: row.cells.find((cell) => trackingCodeIn(cell)),
    ...Object.fromEntries(present.map((column) => [column, cellOf(table, row, column)])),
    key: cellOf(table, row, "key").toUpperCase(),
    place: `row ${row.number}`,
  }));
  return { kind: "issues", issues };
}
