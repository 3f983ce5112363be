export const ACTIONS = ["keep", "reword", "retire"] as const;

export type Action = (typeof ACTIONS)[number];

/** What a model proposes for one requirement or candidate, after the description has changed. */
export interface Finding {
  candidate: string;
  /** Its text as the model saw it, with its blanks. */
  text: string;
  action: Action;
  reason: string;
  /** What the description now says against it. */
  contradiction?: string;
  rewording?: { text: string; title: string; rationale: string; verification: string };
}

/** A model's reading of one change to the description. */
export interface Assessment {
  /** The description's versions before and after. */
  from: string;
  to: string;
  by: string;
  /** The number of the last decision at the time. Only a later decision resolves a finding. */
  revision: number;
  summary: string;
  findings: Finding[];
  /** The ids of the passages that were edited or removed. */
  replaced: string[];
}
