import { PRIORITIES, type Priority } from "../domain/candidate.js";
import { quoted } from "../files/header.js";
import { WORKSHEET_COLUMNS, WORKSHEET_DECISIONS } from "./columns.js";
import { type Fingerprint, readFingerprint } from "./fingerprint.js";

export interface FilledRow {
  row: number;
  candidate: string;
  project: string;
  revision: number;
  candidateKey?: string;
  /** Absent from the worksheets of 0.1.0. */
  fingerprint?: Fingerprint;
  /** Why the row cannot be understood, if it cannot. */
  problem?: string;
  decision?: (typeof WORKSHEET_DECISIONS)[number];
  text: string;
  reason?: string;
  duplicateOf?: string;
  /** Null clears it. */
  priority?: Priority | null;
  owner?: string | null;
  note?: string;
  by?: string;
}

export interface ImportedWorksheet {
  kind: "worksheet";
  /** Undecided rows too, since their wording or owner may have been changed. */
  rows: FilledRow[];
}

/** A row of the sheet. An absent cell is empty. */
interface Entry {
  field(
    column:
      | "candidate"
      | "project"
      | "revision"
      | "text"
      | "decision"
      | "duplicateOf"
      | "priority"
      | "fingerprint"
      | Optional,
  ): string;
}

const OPTIONAL = ["candidateKey", "reason", "owner", "note", "by"] as const;
type Optional = (typeof OPTIONAL)[number];

/** What colleagues type. An "x" is not here, because it means yes to some and no to others. */
const DECISIONS: Record<NonNullable<FilledRow["decision"]>, RegExp> = {
  accept: /^(a|accept(ed)?|approved?|y|yes|ok|keep|true|[✓✔✅]\ufe0f?)$/u,
  reject: /^(r|reject(ed)?|declined?|n|no|drop|false|[✗✘❌])$/u,
  defer: /^(defer(r?ed)?|later|maybe|unsure|\?)$/,
  duplicate: /^dup(e|licated?)?( of)?$/,
};

export function worksheetFrom(entries: (Entry & { row: number })[]): ImportedWorksheet {
  const rows = entries.filter(({ field }) => field("candidate") || field("decision") || field("text"));
  return { kind: "worksheet", rows: rows.map(filledRow) };
}

function filledRow(entry: Entry & { row: number }): FilledRow {
  const { row, field } = entry;
  const [candidate, project, revision] = [field("candidate"), field("project"), field("revision")];
  const isWhole = candidate && project && /^\d+(\.0+)?$/.test(revision);
  const lack = `It lacks its ${WORKSHEET_COLUMNS.candidate}, ${WORKSHEET_COLUMNS.project} or ${WORKSHEET_COLUMNS.revision}. Restore them as they were exported.`;
  return {
    row,
    candidate,
    project,
    revision: Number(revision),
    fingerprint: readFingerprint(field("fingerprint")),
    text: field("text"),
    ...Object.fromEntries(OPTIONAL.filter(field).map((column) => [column, field(column)])),
    ...(isNone(field("owner")) && { owner: null }),
    ...priorityOf(entry),
    ...decisionOf(entry),
    ...(!isWhole && { problem: lack }),
  };
}

const wordIn = (cell: string): string =>
  cell
    .normalize("NFKC")
    .toLowerCase()
    .replace(/(?<=.)[.!]$/, "");

const isNone = (cell: string): boolean => wordIn(cell) === "none";

function decisionOf({ field }: Entry): Pick<FilledRow, "decision" | "duplicateOf" | "problem"> {
  const [, inline] = /^dup\w* of (\S+)$/i.exec(field("decision")) ?? [];
  const duplicateOf = inline ?? field("duplicateOf");
  const word = inline ? "duplicate" : wordIn(field("decision"));
  if (/^(|-|open)$/.test(word)) return duplicateOf ? { decision: "duplicate", duplicateOf } : {};
  const decision = WORKSHEET_DECISIONS.find((name) => DECISIONS[name].test(word));
  if (!decision)
    return {
      problem: `${quoted([field("decision")])} is not a decision. Use ${WORKSHEET_DECISIONS.join(", ")}, or leave it empty.`,
    };
  if (decision !== "duplicate")
    return duplicateOf
      ? { problem: `It is marked both ${decision} and a duplicate of ${duplicateOf}. Keep one.` }
      : { decision };
  if (!duplicateOf)
    return {
      problem: `It is marked as a duplicate, but does not say of what. Fill in "${WORKSHEET_COLUMNS.duplicateOf}".`,
    };
  return { decision, duplicateOf };
}

function priorityOf({ field }: Entry): Pick<FilledRow, "priority" | "problem"> {
  const typed = field("priority");
  if (!typed) return {};
  const priority = isNone(typed) ? null : PRIORITIES.find((name) => name.startsWith(wordIn(typed)));
  return priority === undefined
    ? { problem: `${quoted([typed])} is not a priority. Use ${PRIORITIES.join(", ")}.` }
    : { priority };
}
