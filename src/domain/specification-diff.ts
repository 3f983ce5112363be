import type { Baseline } from "./baseline.js";
import type { Wording } from "./decision.js";
import type { AcceptedRisk, Coverage, Requirement } from "./specification.js";

export interface DiffPart {
  text: string;
  change: "same" | "added" | "removed";
}

/** A decision behind a difference. */
export interface Attribution {
  by: string;
  /** ISO 8601, UTC. */
  at: string;
  /** What was done, such as "Edited" or "Set the parameter "time-out"". */
  action: string;
  /** The reason that was given for the document. */
  reason: string | null;
  /** The reason for an acceptance or a rejection. Only reviewers see it: a document is never given one. */
  privateReason?: string;
}

export interface FieldChange {
  /** `text`, `title`, `priority`, `controls` and so on, or `parameter NAME`. */
  field: string;
  /** Empty where there was no value. A list is joined by commas. */
  before: string;
  after: string;
  /** Word by word. */
  diff: DiffPart[];
  /** Who changed a part of the system model. */
  by?: string;
}

/** A requirement in its newer wording or, if retired, in the one that the older side has. */
export interface DiffEntry
  extends Wording,
    Pick<Requirement, "priority" | "prioritySetBy" | "owner" | "controls" | "threats"> {
  /** By name. */
  elements: string[];
  id: string;
  /** Oldest first. Empty if no decision made the difference, as when `reqfuse.yaml` gave a parameter a new value. */
  decisions: Attribution[];
}

export interface SpecificationDiff {
  system: string;
  from: Baseline;
  /** Null for the present state, which is of `updatedAt`. */
  to: Baseline | null;
  updatedAt: string;
  added: DiffEntry[];
  changed: (DiffEntry & { fields: FieldChange[] })[];
  retired: DiffEntry[];
  /** How many requirements are the same on both sides. */
  unchanged: number;
  /** The controls whose status changed. Null on a side that does not have the control. */
  controls: { id: string; before: Coverage | null; after: Coverage | null; reason: string | null }[];
  /** A risk that was accepted again on other terms is in both. */
  risks: { added: AcceptedRisk[]; ended: AcceptedRisk[] };
  descriptionChanged: boolean;
  /** The passages of the description that differ, each with its place as `field`. */
  passages: FieldChange[];
  /** The elements, flows, threats, questions and notes that differ, with a `field` such as "Threat T2". */
  overview: FieldChange[];
  /** Outstanding matters, the controls' texts and requirements, and what addresses each threat, where they differ. */
  coverage: FieldChange[];
  /** The requirements whose implementation or verification status changed, each with its id as `field`. */
  progress: FieldChange[];
  /** The requirements that a person checked against a change, and kept as they were. */
  confirmed: { id: string; by: string; at: string; reason: string | null }[];
}
