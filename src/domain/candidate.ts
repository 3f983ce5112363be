import type { ReuseSource } from "./reuse.js";

export const HALLUCINATIONS = {
  "template-drift": "It asks for something other than the control does",
  "architectural-infeasibility": "The system as described cannot do it",
  "scope-misalignment": "It concerns something outside the system",
  "contextual-misfit": "It does not fit how the system is used, or assumes what the description lacks",
  "responsibility-leakage": "It gives the system a duty that is another party's",
} as const;

export type Hallucination = keyof typeof HALLUCINATIONS;

/** A model's judgment of a candidate, as merger or as critic. */
export interface Verdict {
  by: string;
  /** From 0 (hallucinated) to 1 (valid). Evidence for ranking, not a calibrated probability. */
  validity: number;
  reason: string;
  hallucination?: Hallucination;
}

/** What an offline check found in a wording or its citations. */
export interface Flag {
  kind: "unknown-citation" | "unknown-element" | "unknown-number" | "unlike-its-drafts" | "overtaken";
  /** The citation, element or number itself, the text that the merger took for the same, or what a change did to it. */
  detail: string;
}

/** Where a requirement is filed that answers none of the project's controls. */
export const NO_CONTROL = "";

export interface Severity {
  level: Priority;
  reason: string;
}

/** A value that a model proposes for a blank, and where it has it from. It fills nothing until a person takes it. */
export interface Suggestion {
  name: string;
  value: string;
  source: string;
}

/** What goes with a wording. */
export interface Details {
  title?: string;
  /** Its rationale. */
  reasoning?: string;
  verification?: string;
  /** The further controls that it answers, by id. */
  otherControls?: string[];
  /** The ids of the system model's elements and threats that it concerns. */
  elements?: string[];
  threats?: string[];
  severity?: Severity;
  suggestions?: Suggestion[];
}

/** A candidate before any decision is applied to it. A detail that it lacks is its lead's. */
export interface Proposal extends Details {
  /** Its label, such as AC-2#3. */
  id: string;
  /** Globally unique. */
  key: string;
  /** The control that it answers first, or `NO_CONTROL`. */
  control: string;
  text: string;
  /** Null when its wording is not based on a draft, as when people wrote it. */
  lead: string | null;
  statements: string[];
  /** The statements that, by a model's verdict, need no reading beside it. Any other with another text must be read. */
  covered?: string[];
  /** The candidate whose wording lacks what this one says, or differs from it by a few words. */
  neighbour?: string;
  /** What the merge found wrong with it. */
  flags?: Flag[];
  /** What formed it: a merger, the team's existing specification, or the analyst during review. */
  origin: "model" | "text" | "team" | "analyst";
  /** Its id in the team's existing specification. */
  reference?: string;
  /** Set if it came from another system's baseline. Its origin is then the team. */
  source?: ReuseSource;
  verdicts: Verdict[];
}

export const STATUSES = ["open", "accepted", "rejected", "deferred", "duplicate", "risk-accepted"] as const;
export const PRIORITIES = ["critical", "high", "medium", "low"] as const;
export const IMPLEMENTATIONS = ["planned", "partial", "implemented", "alternative"] as const;

export type Status = (typeof STATUSES)[number];
export type Priority = (typeof PRIORITIES)[number];
export type Implementation = (typeof IMPLEMENTATIONS)[number];
