/** The parts of the queue, in order, each ranked by score. Decided candidates keep their place in the first. */
export const SECTIONS = {
  main: "Ranked by support and severity",
  deferred: "Deferred",
  doubted: "Probably invalid, according to the model",
  resembling: "Resembles an accepted requirement",
  variant: "Other wordings of a decided candidate",
  unfiled: "Matches none of the controls",
  outdated: "Drafted only for an earlier version",
  excluded: "Its control does not apply",
} as const;

export type Section = keyof typeof SECTIONS;
