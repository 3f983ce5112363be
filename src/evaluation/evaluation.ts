import type { Agreement } from "./agreement.js";
import type { Areas } from "./areas.js";
import type { Replicates } from "./bootstrap.js";
import type { Comparison, Difference, Tests, Winners } from "./comparisons.js";
import type { Costs, Depth, Metric, OperatingPoint, Summary } from "./depths.js";
import type { Discovery } from "./discovery.js";
import type { Perturbation } from "./perturbation.js";
import type { ReferenceCurves, References } from "./references.js";
import type { Single } from "./singles.js";

export interface MethodResult extends Summary {
  /** It was fitted on the labels that these figures score it on. The bootstrap's and held-out figures are not. */
  fitted: boolean;
  weights: Record<string, number>;
  /** By depth: kM, kR and those asked for. */
  at: Record<number, OperatingPoint>;
}

/** What the figures are drawn from. It is bulky, so `--json` leaves it out. */
interface Series {
  /** Per method: the corners between which every depth lies on a straight line. */
  methods: Record<string, Depth[]>;
  references: ReferenceCurves;
  /** Per method, and for the best configuration. */
  replicates: Record<string, Replicates>;
}

/** A part that the table cannot support is null, and `notes` says why. */
export interface Evaluation extends Costs, References {
  /** Those with a label. No figure counts the others. */
  candidates: number;
  valid: number;
  unlabelled: number;
  costRatio: number;
  /** The size of the largest run. */
  kM: number;
  /** The number of valid candidates. */
  kR: number;
  /** Naive Bayes's, where it was evaluated. */
  weights: Record<string, number> | null;
  methods: Record<string, MethodResult>;
  runs: Record<string, Single>;
  configurations: Record<string, Single>;
  best: { run: Winners; configuration: Winners };
  agreement: Agreement;
  /** Per method, and for the best configuration: 0 is random, and 1 the linear benchmark. Null where those are equal. */
  uplift: Record<string, Record<keyof Areas, number | null>>;
  leaveOneControlOut: Record<string, Areas> | null;
  naiveBayesLeaveOneControlOut: Areas | null;
  bootstrap: { replicates: number; seed: number } & Record<Comparison, Record<Metric, Difference>>;
  perturbation: (Perturbation & { naiveBayesWins: Record<Metric, number> | null }) | null;
  analytic: Record<Comparison, Tests> | null;
  discovery: Discovery;
  /** What a reader must know to read the figures rightly. */
  notes: string[];
  series: Series;
}
