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
  kind: "unknown-citation" | "unknown-element" | "unknown-number";
  /** The citation, element or number itself. */
  detail: string;
}

/** Statements of one control that say the same thing, as a merger proposes them. */
export interface Group {
  text: string;
  /** The id of the best statement, which is one of `statements`. */
  lead: string;
  statements: string[];
  merger: "model" | "text";
  /** The settled candidate that these statements join, if they clearly say the same as it. */
  joins?: string;
  verdict?: Verdict;
  /** From 0 to 1: how much it looks like a better-supported group in other words. Only the text merger gives it. */
  echo?: number;
}

/** A candidate before any decision is applied to it. */
export interface Proposal {
  id: string;
  control: string;
  text: string;
  /** Null for a requirement that people wrote. */
  lead: string | null;
  statements: string[];
  /** What formed it: a merger, the team's existing specification, or the analyst during review. */
  origin: "model" | "text" | "team" | "analyst";
  /** Its id in the team's existing specification. */
  reference?: string;
  verdicts: Verdict[];
  /** As in `Group`. */
  echo?: number;
}

export const STATUSES = ["open", "accepted", "rejected", "deferred", "duplicate"] as const;
export const PRIORITIES = ["critical", "high", "medium", "low"] as const;
export const IMPLEMENTATIONS = ["planned", "partial", "implemented", "alternative"] as const;

export type Status = (typeof STATUSES)[number];
export type Priority = (typeof PRIORITIES)[number];
export type Implementation = (typeof IMPLEMENTATIONS)[number];
