import type { Parameters } from "./blanks.js";
import type { Catalog, Control } from "./catalog.js";
import type { Description, Passage } from "./description.js";
import type { Usage } from "./question.js";
import type { Rejection } from "./reuse.js";
import type { Answer, Run, Statement } from "./statement.js";
import type { SystemModel } from "./system-model.js";

export interface StoredDescription extends Description {
  /** A digest of its passages' texts and headings. */
  version: string;
  /** Of its files, when they were read. */
  stamp: string;
  /** A digest of its files' bytes. Format 1 kept none. */
  content?: string;
  /** What an earlier release read differently in the same files. Citations of these stay valid. */
  former?: FormerPassage[];
  /** Set while its drafts are from a release that read no figures. */
  defersFigures?: boolean;
}

export interface FormerPassage {
  passage: Passage;
  /** The id of the passage that is read in its place. */
  successor?: string;
}

export interface StoredCatalog {
  /** Short, and unique in the project. */
  name: string;
  source: string;
  sheet?: string[];
  /** The ids of all its controls, selected or not. Format 1 kept none. */
  listed?: string[];
  /** One from a URL is kept whole, so that the project never depends on that URL again. */
  download?: Catalog;
}

/** A control as the project keeps it. */
export interface ProjectControl extends Control {
  catalog: { title: string; version: string };
  /** The catalogue's path or URL. Null for a control that only an imported file names. */
  source: string | null;
  /** Only `selected` controls are drafted. A `removed` one is no longer in its catalogue. */
  scope: "selected" | "unselected" | "removed";
}

/** What a control's votes were cast on. A redraft starts a new edition, and only the latest one votes. */
export interface Edition {
  control: string;
  number: number;
  /** The description's version. Null when statements were imported without one. */
  description: string | null;
  controlText: string;
  parameters: Parameters;
  /** A later version of the description, through which format 1 kept these votes. */
  keptFor?: string;
}

export interface StoredStatement extends Statement {
  edition: number;
}

export interface StoredAnswer extends Answer {
  edition: number;
}

/** The outcome of a model's merge or critique of one control. */
export interface Pass {
  control: string;
  /** "merge by NAME" or "critique by NAME"; or "screening", which is recorded here only while it has failed. */
  name: string;
  /** A digest of what it was given. The pass is due again when that changes. */
  input: string;
  notes: string[];
  failure?: string;
}

export interface Screening {
  control: string;
  /** A digest of the description and the control's text. */
  input: string;
  applies: boolean;
  reason: string;
  by: string;
}

/** The id of a candidate that was merged away, and where it leads now. */
export interface Alias {
  id: string;
  control: string;
  target: string;
}

/** The work that the last `run` set out to do for each selected control. */
export interface Plan {
  /** The description's version at the time. */
  description: string;
  parameters: Parameters;
  runs: string[];
  callsPerAnswer: number;
  /** Each control to redraft, with the edition that it is to reach. */
  redrafts: [control: string, edition: number][];
  merger: string | null;
  critics: string[];
  screen: boolean;
  /** Whether the controls are the whole built-in catalogue: a checklist, which no requirement has to fit. */
  openScope?: boolean;
  /** By model: the parts in which it reads the description, and the requirements that fit one reply. */
  capacities?: Record<string, { parts: number; perPage: number }>;
  /** The one run that was asked for, when that was a look for gaps. */
  gaps?: string;
  /** Whether a change to the description is read by a model, in place of a redraft. */
  assess?: boolean;
}

/** The system model as it was made, before the analyst's corrections. */
export interface StoredSystemModel {
  /** The version that it was made from. Null while it never has been. */
  description: string | null;
  model: SystemModel;
  /** Every part that ever had an id, so that none is given twice. */
  everKnown: SystemModel;
  /** Why the last attempt to make it failed. */
  failure?: string;
}

/** What the project last read from `reqfuse.yaml`, so that quick commands need not parse it. */
export interface Settings {
  system: string[];
  parameters: Parameters;
  method?: string;
  weights?: string;
  /** Of the file, when it was read. */
  stamp: string;
}

/** Over every reply that a project ever received. */
export interface Spending extends Usage {
  replies: number;
  /** In US dollars, over the replies whose price is known. */
  dollars: number;
  /** Replies whose price is not. */
  unpriced: number;
}

export const SCREENING = "screening";
export const CONTROLS_PER_SCREENING = 20;

export const passName = (purpose: "merge" | "critique", model: string): string => `${purpose} by ${model}`;

/** What one import changed, which is what it takes to undo it. */
export interface ImportRecord {
  number: number;
  files: string[];
  by: string;
  at: string;
  /** The ids of its new records, by kind. Its `proposals` are the team's requirements. */
  added: Record<"statements" | "proposals" | "answers" | "runs" | "editions" | "controls", string[]>;
  /** As they were before. */
  replaced: { answers: StoredAnswer[]; runs: Run[] };
  /** The number of the last decision before it, and after it. */
  revisions: [before: number, after: number];
  /** Those of another system's baseline, which drafting is told of. */
  rejections?: Rejection[];
  undone?: { by: string; at: string };
}
