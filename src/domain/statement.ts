import type { Details } from "./candidate.js";

/** One pass of one configuration of one model over the controls. */
export interface Run {
  id: string;
  model: string;
  configuration: string;
  /** How it was asked. Absent for control by control, as in the paper. */
  viewpoint?: Viewpoint;
  /** For a run for gaps that was asked for apart from the others: where it looks, and under which controls if not all. */
  focus?: string;
  controls?: string[];
  /** It drafts for what a change to the description added, which no earlier run saw. */
  afterChange?: boolean;
}

export const VIEWPOINTS = ["system", "threats", "controls", "gaps"] as const;

export type Viewpoint = (typeof VIEWPOINTS)[number];

/** The model of an imported run that names none. */
export const UNKNOWN_MODEL = "unknown";

/** One requirement as one run drafted it. Never changed. */
export interface Statement extends Details {
  id: string;
  run: string;
  /** The control that it answers first, or `NO_CONTROL`. */
  control: string;
  text: string;
  /** The ids of the passages that it cites. */
  passages?: string[];
  /** Citations that led nowhere, as the model wrote them. */
  unknownCitations?: string[];
}

/** How a run answered a control. A failed or absent answer is a missing vote; the others vote. */
export interface Answer {
  run: string;
  control: string;
  /** A run that was asked about the whole system is `silent` on a control for which it wrote nothing. */
  outcome: "drafted" | "not-applicable" | "silent" | "failed";
  reason?: string;
  /** The run saw an outline and selected passages, because the description did not fit its context. */
  excerpted?: boolean;
}
