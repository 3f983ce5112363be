import { type Flag, PRIORITIES } from "../domain/candidate.js";
import { citation } from "../domain/description.js";
import { supportText } from "../domain/wording.js";
import { type Column, type Sheet, writeWorkbook } from "../files/workbook.js";
import { clip, joined, oneLine } from "../text/plain-text.js";
import { WORKSHEET_COLUMNS, WORKSHEET_DECISIONS, type Worksheet, type WorksheetRow } from "./columns.js";
import { fingerprintOf, writeFingerprint } from "./fingerprint.js";

type Field = keyof typeof WORKSHEET_COLUMNS;

const FIELDS = Object.keys(WORKSHEET_COLUMNS) as Field[];

const LAYOUT: Record<Field, Omit<Column, "header">> = {
  rank: { width: 8 },
  candidate: { width: 13 },
  text: { width: 56, fill: true },
  decision: { width: 12, fill: true, choices: WORKSHEET_DECISIONS },
  reason: { width: 22, fill: true },
  duplicateOf: { width: 15, fill: true },
  priority: { width: 11, fill: true, choices: PRIORITIES },
  owner: { width: 14, fill: true },
  note: { width: 22, fill: true },
  by: { width: 14, fill: true },
  votes: { width: 14 },
  flags: { width: 28 },
  control: { width: 11 },
  controlText: { width: 56 },
  passages: { width: 90 },
  project: { width: 20 },
  revision: { width: 11 },
  candidateKey: { width: 20 },
  fingerprint: { width: 20 },
};

const GUIDE: [topic: string, help: string][] = [
  [
    "What this is",
    "Each row of the Queue sheet is a security requirement that awaits review, with the best supported first. Models draft these, and some will be wrong: judge each against its control and its cited passages, on the right.",
  ],
  [
    "To decide",
    "Choose accept, reject, defer (cannot say yet) or duplicate in the Decision column. Leave it empty to skip the row. You may stop at any row.",
  ],
  ["To reword", "Edit the Requirement cell. A name in [[double brackets]] is a value that nobody has given yet."],
  [
    "To reject",
    'Say why in the Reason column. If nothing is wrong with it but something else covers it, write just "already covered".',
  ],
  ["For a duplicate", "In the Duplicate of column, give the Candidate id of the row that it repeats."],
  ["Optional", "Fill in the Priority, the Owner and a Note. To clear a priority or an owner, type none."],
  ["Your name", "Put it in the Reviewer column of each row that you decide. It goes on the record."],
  [
    "What not to change",
    "Sort and filter as you like, but change only the yellow columns. The others tell reqfuse which row is which.",
  ],
  ["When you finish", "Save the file as .xlsx and send it back. The analyst imports it with: reqfuse import FILE"],
];

const FLAGS: Record<Flag["kind"], string> = {
  "unknown-citation": "Cites a passage that does not exist",
  "unknown-element": "Not in the description",
  "unknown-number": "A number with no source",
  "unlike-its-drafts": "Has little in common with its drafts, such as",
  overtaken: "Affected by a change to the description",
};

/** Context is cut short, so that a row fits on a screen. */
const excerpt = (text: string): string => clip(oneLine(text), 400);

const cellsOf = (
  row: WorksheetRow,
  rank: number,
  { project, revision, lastDecision }: Worksheet,
): Partial<Record<Field, string | number>> => ({
  rank,
  candidate: row.candidate,
  text: row.text,
  priority: row.priority ?? "",
  owner: row.owner ?? "",
  votes: supportText(row.support),
  flags: row.flags.map(({ kind, detail }) => `${FLAGS[kind]}: ${detail}`).join("\n"),
  control: row.control?.id,
  controlText: excerpt(joined([row.control?.title, row.control?.text], ": ")),
  passages: row.passages.map((passage) => citation({ ...passage, text: excerpt(passage.text) })).join("\n"),
  project,
  revision,
  candidateKey: row.key,
  fingerprint: writeFingerprint(fingerprintOf({ ...row, lastDecision })),
});

export function writeWorksheet(worksheet: Worksheet): Promise<Uint8Array> {
  const queue: Sheet = {
    name: "Queue",
    note: joined(
      [worksheet.title && oneLine(worksheet.title), "Fill in the yellow columns. The Guide sheet says how."],
      ". ",
    ),
    frozenColumns: FIELDS.indexOf("text") + 1,
    columns: FIELDS.map((field) => ({ header: WORKSHEET_COLUMNS[field], ...LAYOUT[field] })),
    rows: worksheet.rows.map((row, index) => {
      const cells = cellsOf(row, index + 1, worksheet);
      return { cells: FIELDS.map((field) => cells[field] ?? "") };
    }),
  };
  const guide: Sheet = {
    name: "Guide",
    columns: [
      { header: "Topic", width: 20 },
      { header: "What to do", width: 100 },
    ],
    rows: GUIDE.map((cells) => ({ cells })),
  };
  return writeWorkbook([queue, guide]);
}
