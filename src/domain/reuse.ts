// Requirements that are used again: under a further catalogue, or for another system.

export const EXTENTS = ["full", "partial"] as const;

/** How much of a control one requirement meets by itself. */
export type Extent = (typeof EXTENTS)[number];

/** A model's reading of which requirements meet a new control. It is a proposal, and covers nothing. */
export interface ControlMapping {
  control: string;
  /** The control's text, as the model saw it. */
  controlText: string;
  by: string;
  /** `text` is the candidate's, as the model saw it. */
  links: { candidate: string; text: string; extent: Extent; reason: string }[];
  /** Why the last attempt failed. */
  failure?: string;
}

/** A requirement of another system's baseline. */
export interface ReusedFrom {
  system: string;
  baseline: string;
  id: string;
}

export interface ReuseSource extends ReusedFrom {
  /** Its wording there. */
  text: string;
  /** The platform that met it there. */
  inheritedFrom?: string;
  /** Set once a model has read it against this system. `fits` is null if it gave no verdict. */
  adaptation?: { by: string; fits: boolean | null; reason: string };
}

/** A wording that an analyst rejected, and why. */
export interface Rejection {
  text: string;
  reason: string;
}

export const describeSource = ({ system, baseline, id }: ReusedFrom): string =>
  `${id} of ${system}, baseline ${baseline}`;
