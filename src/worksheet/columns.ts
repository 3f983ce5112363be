import type { Flag, Priority } from "../domain/candidate.js";
import type { Control } from "../domain/catalog.js";
import type { Passage } from "../domain/description.js";

/** The worksheet's headers, by field, in the order of its columns. Its writer and its reader share them. */
export const WORKSHEET_COLUMNS = {
  rank: "Rank",
  candidate: "Candidate",
  text: "Requirement",
  decision: "Decision",
  reason: "Reason",
  duplicateOf: "Duplicate of",
  priority: "Priority",
  owner: "Owner",
  note: "Note",
  by: "Reviewer",
  votes: "Votes",
  flags: "Flags",
  control: "Control",
  controlText: "Control text",
  passages: "Cited passages",
  project: "Project",
  revision: "Revision",
  candidateKey: "Candidate key",
  fingerprint: "Fingerprint",
} as const;

/** What the Decision column offers. An empty cell leaves the candidate as it is. */
export const WORKSHEET_DECISIONS = ["accept", "reject", "defer", "duplicate"] as const;

export interface WorksheetRow {
  candidate: string;
  key: string;
  text: string;
  /** Null if it answers none. */
  control: Control | null;
  /** Runs that drafted it, of those that answered its control. */
  support: { yes: number; cast: number };
  /** Those that its lead cites. */
  passages: Passage[];
  flags: Flag[];
  priority?: Priority | null;
  owner?: string | null;
}

/** The open queue, for a colleague who decides in a spreadsheet. */
export interface Worksheet {
  /** With `revision`, written on every row, so that `import` can tell whose rows they are and how old. */
  project: string;
  revision: number;
  /** The key of the decision of that number. */
  lastDecision?: string;
  /** The system's title. */
  title?: string;
  /** Best first. */
  rows: WorksheetRow[];
}
