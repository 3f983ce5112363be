import type { Control } from "../../../domain/catalog.js";
import type { Answer, Run, Statement } from "../../../domain/statement.js";
import type { ImportedWorksheet } from "../../../worksheet/read.js";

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

export type Imported = ImportedStatements | ImportedRequirements | ImportedWorksheet;
