import type { Priority } from "../domain/candidate.js";
import type { Control } from "../domain/catalog.js";
import type { Answer, Run, Statement } from "../domain/statement.js";
import type { WORKSHEET_DECISIONS } from "../domain/worksheet.js";

export interface ImportOptions {
  /** The model of runs whose file names none. */
  model?: string;
  /** Those that the project knows. */
  controls: Control[];
}

export interface ImportedStatements {
  kind: "statements";
  runs: Run[];
  statements: Statement[];
  /** One for each run and control that the file speaks of. */
  answers: Answer[];
  /** The new controls that the file gives the text of. It may also name others, by id alone. */
  controls: Control[];
}

export interface TeamRequirement {
  /** Its id in the team's specification. */
  reference?: string;
  control: string;
  text: string;
  title?: string;
  verification?: string;
  owner?: string;
  /** As typed, on whatever scale. */
  priority?: string;
}

export interface ImportedRequirements {
  kind: "requirements";
  requirements: TeamRequirement[];
  /** Every control that they are under and the project lacks. */
  controls: Control[];
  /** A line for each part of the file that was left out. */
  omissions: string[];
}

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

export type Imported = ImportedStatements | ImportedRequirements | ImportedWorksheet;
