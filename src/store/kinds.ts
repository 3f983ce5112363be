import type { Assessment } from "../domain/assessment.js";
import type { StoredBaseline } from "../domain/baseline.js";
import type { Proposal } from "../domain/candidate.js";
import type { Transcript } from "../domain/description.js";
import type * as Records from "../domain/records.js";
import type { ControlMapping } from "../domain/reuse.js";
import type { Run } from "../domain/statement.js";

/** The kinds of record that a project has many of. A new kind needs no migration. */
export interface Rows {
  descriptions: Records.StoredDescription;
  transcripts: Transcript;
  catalogs: Records.StoredCatalog;
  controls: Records.ProjectControl;
  editions: Records.Edition;
  screenings: Records.Screening;
  runs: Run;
  answers: Records.StoredAnswer;
  statements: Records.StoredStatement;
  proposals: Proposal;
  aliases: Records.Alias;
  passes: Records.Pass;
  assessments: Assessment;
  mappings: ControlMapping;
  imports: Records.ImportRecord;
  baselines: StoredBaseline;
}

/** The kinds that it has one of. */
export interface Facts {
  identity: { id: string; createdAt: string };
  /** Which of the descriptions is the current one. */
  description: Pick<Records.StoredDescription, "version" | "stamp">;
  settings: Records.Settings;
  plan: Records.Plan;
  systemModel: Records.StoredSystemModel;
  /** Set in a project of format 1, which goes on drafting as it did until its settings say otherwise. */
  defaultChain: "compact";
  spending: Records.Spending;
  /** How many calls have given a usable answer, those that a redraft has since replaced included. */
  answered: number;
}

/** What tells one record of a kind from another. Stored projects hold these, so a recipe must not change. */
export const IDS: { [Kind in keyof Rows]: (row: Rows[Kind]) => string } = {
  descriptions: ({ version }) => version,
  transcripts: ({ id }) => id,
  catalogs: ({ name }) => name,
  controls: ({ id }) => id,
  editions: ({ control }) => control,
  screenings: ({ control }) => control,
  mappings: ({ control }) => control,
  runs: ({ id }) => id,
  answers: ({ run, control, edition }) => JSON.stringify([run, control, edition]),
  statements: ({ id }) => id,
  proposals: ({ id }) => id,
  aliases: ({ id }) => id,
  baselines: ({ name }) => name,
  imports: ({ number }) => String(number),
  assessments: ({ from, to, revision }) => JSON.stringify([from, to, revision]),
  passes: ({ control, name }) => JSON.stringify([control, name]),
};
