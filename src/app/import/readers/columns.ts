import type { Columns } from "../../../files/header.js";
import { obliges } from "../../../text/obligation.js";
import { WORKSHEET_COLUMNS as SHEET } from "../../../worksheet/columns.js";

/** The columns of every kind of import, with their other names. Which of them a table has tells its kind. */
export const COLUMNS = {
  id: [
    "statement id",
    "requirement id",
    "req id",
    "identifier",
    "uid",
    "issue key",
    "ref id",
    "ref",
    "ref #",
    "reference",
    "key",
    "number",
    "no",
    "nr",
    "#",
  ],
  text: [
    SHEET.text,
    "statement",
    "requirement text",
    "requirements",
    "security requirement",
    "description",
    "wording",
    "requirement description",
    "requirement statement",
    "summary",
  ],
  run: ["run id"],
  model: [],
  configuration: ["config"],
  control: ["control id", "controls"],
  controlText: ["nfr", "template"],
  title: ["name", "heading"],
  reasoning: ["rationale", "justification", "why"],
  verification: ["verification method", "acceptance criteria", "fit criterion"],
  outcome: [],
  reason: [SHEET.reason],
  candidate: [SHEET.candidate],
  decision: [SHEET.decision],
  duplicateOf: [SHEET.duplicateOf],
  priority: [SHEET.priority],
  owner: [SHEET.owner],
  note: [SHEET.note, "notes", "comment", "comments"],
  by: [SHEET.by],
  project: [SHEET.project],
  revision: [SHEET.revision],
  candidateKey: [SHEET.candidateKey],
  fingerprint: [SHEET.fingerprint],
};

export type Column = keyof typeof COLUMNS;

export const IMPORT_COLUMNS: Columns<Column> = {
  columns: COLUMNS,
  required: ["text"],
  list: { id: "id", text: "text", isText: obliges },
};

/** A table's row or a JSON object. An absent field is empty. */
export interface Entry {
  place: string;
  field(column: Column): string;
}

/** Only the fields that are filled in, as optional properties. */
export function filled<Name extends Column>({ field }: Entry, columns: readonly Name[]): Partial<Record<Name, string>> {
  const fields: Partial<Record<Name, string>> = {};
  for (const column of columns) {
    const value = field(column);
    if (value) fields[column] = value;
  }
  return fields;
}
