import { PRIORITIES, type Priority } from "../domain/candidate.js";
import { ReqfuseError } from "../domain/errors.js";
import { quoted } from "../files/header.js";
import { WORKSHEET_COLUMNS, WORKSHEET_DECISIONS } from "./columns.js";

export interface FilledRow {
  row: number;
  candidate: string;
  project: string;
  revision: number;
  decision?: (typeof WORKSHEET_DECISIONS)[number];
  text: string;
  reason?: string;
  duplicateOf?: string;
  priority?: Priority;
  owner?: string;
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
  place: string;
  field(
    column: "candidate" | "project" | "revision" | "text" | "decision" | "duplicateOf" | "priority" | Remark,
  ): string;
}

const REMARKS = ["reason", "owner", "note", "by"] as const;
type Remark = (typeof REMARKS)[number];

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
  const { row, place, field } = entry;
  const [candidate, project, revision] = [field("candidate"), field("project"), field("revision")];
  if (!candidate || !project || !/^\d+(\.0+)?$/.test(revision)) {
    throw new ReqfuseError(
      `${place} lacks its ${WORKSHEET_COLUMNS.candidate}, ${WORKSHEET_COLUMNS.project} or ${WORKSHEET_COLUMNS.revision}. Restore them as they were exported, or remove the row.`,
    );
  }
  return {
    row,
    candidate,
    project,
    revision: Number(revision),
    text: field("text"),
    ...Object.fromEntries(REMARKS.filter(field).map((column) => [column, field(column)])),
    ...decisionOf(entry),
    ...priorityOf(entry),
  };
}

function decisionOf({ place, field }: Entry): Pick<FilledRow, "decision" | "duplicateOf"> {
  const [, inline] = /^dup\w* of (\S+)$/i.exec(field("decision")) ?? [];
  const duplicateOf = inline ?? field("duplicateOf");
  const typed = inline || (duplicateOf && !field("decision")) ? "duplicate" : field("decision");
  const word = typed.toLowerCase().replace(/[.!]$/, "");
  if (/^(|-|open)$/.test(word)) return {};
  const decision = WORKSHEET_DECISIONS.find((name) => DECISIONS[name].test(word));
  if (!decision) {
    throw new ReqfuseError(
      `${place}: ${quoted([typed])} is not a decision. Use ${WORKSHEET_DECISIONS.join(", ")}, or leave it empty.`,
    );
  }
  if (decision !== "duplicate") return { decision };
  if (!duplicateOf)
    throw new ReqfuseError(`${place} is a duplicate, but of nothing. Fill in "${WORKSHEET_COLUMNS.duplicateOf}".`);
  return { decision, duplicateOf };
}

function priorityOf({ place, field }: Entry): Pick<FilledRow, "priority"> {
  const typed = field("priority");
  if (!typed) return {};
  const priority = PRIORITIES.find((name) => name.startsWith(typed.toLowerCase()));
  if (!priority)
    throw new ReqfuseError(`${place}: ${quoted([typed])} is not a priority. Use ${PRIORITIES.join(", ")}.`);
  return { priority };
}
