import type { Control } from "../../../domain/catalog.js";
import type { Evidence, EvidenceResult } from "../../../domain/evidence.js";
import type { Model } from "../../../domain/question.js";
import type { Answer, Run, Statement } from "../../../domain/statement.js";
import { quoted } from "../../../files/header.js";
import type { TableLayout } from "../../../files/sheet.js";
import type { ImportedWorksheet } from "../../../worksheet/read.js";
import type { ImportedIssues } from "./jira-export.js";

export interface ReadOptions extends TableLayout {
  /** The model of runs whose file names none. */
  model?: string;
  /** Those that the project knows. */
  controls: Control[];
  /** Finds the requirements in a document. */
  extractor?: Model;
  /** The Jira keys that the project knows. Absent if it has no requirements, and so has filed no issues. */
  issueKeys?: ReadonlySet<string>;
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
  /** Where the file has it, such as "row 4". */
  place?: string;
  /** Its id in the team's specification. */
  reference?: string;
  /** The first control that it answers, or `NO_CONTROL`. */
  control: string;
  otherControls?: string[];
  text: string;
  title?: string;
  rationale?: string;
  verification?: string;
  owner?: string;
  /** As typed, on whatever scale. */
  priority?: string;
}

/** A requirement as a reader finds it, before it is filed under the project's controls. */
export interface Listed extends Omit<TeamRequirement, "control" | "otherControls"> {
  /** What the file says of its controls, as a person typed it. */
  control?: string;
  /** Its controls, where a program listed them. Empty if it has none. */
  controlIds?: string[];
  /** The headings above it, or its control's text, nearest first. */
  headings?: string[];
}

/** A line on what a file holds besides its requirements. */
export function notRequirements(texts: string[]): string[] {
  const said = texts.filter(Boolean);
  return said.length > 0 ? [`Left out, because they are not requirements: ${quoted(said)}.`] : [];
}

export interface ImportedRequirements {
  kind: "requirements";
  requirements: TeamRequirement[];
  /** Every control that they are under and the project lacks. */
  controls: Control[];
  /** A line for each part of the file that was left out. */
  omissions: string[];
}

export interface TestResult {
  /** With its class or suite. */
  test: string;
  /** The ids that its name holds. */
  requirements: string[];
  result: EvidenceResult;
  ranAt?: string;
}

export interface ImportedTests {
  kind: "tests";
  tests: TestResult[];
  /** The report. */
  file: NonNullable<Evidence["file"]>;
}

export type Imported = ImportedTests | ImportedStatements | ImportedRequirements | ImportedIssues | ImportedWorksheet;

/** What may be a requirement in a document, by how it is `set apart` with an id or in a table, `obliges`, is only `listed`, or is `prose`. */
export interface Found extends Listed {
  form: "set apart" | "obliges" | "listed" | "prose";
}
