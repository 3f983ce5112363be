import type { Pooling, Tally } from "./tally.js";

/** What a method learned. A no vote counts 0, so with nothing missing a score is the paper's Σ w·y. */
export interface Fit {
  /** Per voter: what each yes vote adds. */
  weights: number[];
  /** Per voter: what each missing vote adds. By default, its weight times the table's overall share of yes. */
  missing?: number[];
  /** The score is multiplied by exp(this × the evidence). By default 0, which leaves the evidence out. */
  evidence?: number;
  /** A score per pattern, for a method that is no weighted sum. It may be given another tally of the same voters. */
  score?(tally: Tally): Float64Array;
  /** Where the method had to depart from its usual course, and why. */
  note?: string;
}

export interface FusionMethod<Name extends string = string> extends Pooling {
  name: Name;
  /** One line, for help text and reports. */
  summary: string;
  /** Whether an evaluation lets it see labels, and so marks its figures as fitted. `fuse` always shows what there are. */
  supervised: boolean;
  /** Must cope with any mix of labels, and with patterns that no candidate shows. */
  fit(tally: Tally): Fit;
}
