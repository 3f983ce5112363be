/** One pass of one configuration of one model over the controls. */
export interface Run {
  id: string;
  model: string;
  configuration: string;
}

/** The model of an imported run that names none. */
export const UNKNOWN_MODEL = "unknown";

/** One requirement as one run drafted it. Never changed. */
export interface Statement {
  id: string;
  run: string;
  control: string;
  text: string;
  title?: string;
  reasoning?: string;
  verification?: string;
  /** The ids of the passages that it cites. */
  passages?: string[];
  /** Citations that led nowhere, as the model wrote them. */
  unknownCitations?: string[];
}

/** How a run answered a control. A failed or absent answer is a missing vote; the other two vote. */
export interface Answer {
  run: string;
  control: string;
  outcome: "drafted" | "not-applicable" | "failed";
  reason?: string;
  /** The run saw an outline and selected passages, because the description did not fit its context. */
  excerpted?: boolean;
}
