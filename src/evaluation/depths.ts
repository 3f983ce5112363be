import { ratio } from "../stats/descriptive.js";
import { type Areas, areaUnderRoc, averagePrecision } from "./areas.js";
import { type Blocks, type Classes, classesOf } from "./blocks.js";

/** How much more a missed requirement matters than a needless read. */
export interface Costs {
  beta: number;
  /** The w of J_w. It keeps its full-data value in every resample. */
  youdenWeight: number;
}

/** Reading the first k candidates finds `found` valid ones, on average over the orders of tied candidates. */
export interface Depth {
  k: number;
  found: number;
}

export interface OperatingPoint {
  precision: number;
  recall: number;
  fallout: number;
  specificity: number;
  /** F_β, named for the default β. */
  f2: number;
  jw: number;
}

export interface Summary extends Areas {
  maxF2: number;
  /** The first depth that attains it. */
  maxF2At: number;
  maxJw: number;
  maxJwAt: number;
}

export const METRICS = ["ap", "auc", "maxF2", "maxJw"] as const;
export type Metric = (typeof METRICS)[number];

export const perMetric = <Value>(valueFor: (metric: Metric) => Value): Record<Metric, Value> => ({
  ap: valueFor("ap"),
  auc: valueFor("auc"),
  maxF2: valueFor("maxF2"),
  maxJw: valueFor("maxJw"),
});

/** Figures that differ by less are equal but for rounding. */
export const NOISE = 1e-12;

export function youdenWeightOf({ valid, hallucinated }: Classes, costRatio: number): number {
  return (costRatio * valid) / (costRatio * valid + hallucinated);
}

const fScore = (k: number, found: number, classes: Classes, { beta }: Costs): number =>
  ratio((1 + beta * beta) * found, beta * beta * classes.valid + k);

const youden = (k: number, found: number, classes: Classes, { youdenWeight: w }: Costs): number =>
  2 * (w * ratio(found, classes.valid) + (1 - w) * (1 - ratio(k - found, classes.hallucinated))) - 1;

/** A share of nothing is 0: precision at depth 0, recall with nothing valid, fall-out with nothing hallucinated. */
export function operatingPoint({ k, found }: Depth, classes: Classes, costs: Costs): OperatingPoint {
  const fallout = ratio(k - found, classes.hallucinated);
  return {
    precision: ratio(found, k),
    recall: ratio(found, classes.valid),
    fallout,
    specificity: 1 - fallout,
    f2: fScore(k, found, classes, costs),
    jw: youden(k, found, classes, costs),
  };
}

/** The end of each block. Between these corners, each candidate read finds the same share of a valid one. */
export function cornersOf({ valid, hallucinated }: Blocks): Depth[] {
  const corners: Depth[] = [];
  for (let block = 0, k = 0, found = 0; block < valid.length; block++) {
    const size = (valid[block] ?? 0) + (hallucinated[block] ?? 0);
    k += size;
    found += valid[block] ?? 0;
    if (size > 0) corners.push({ k, found });
  }
  return corners;
}

/** The given depths, which must ascend, on the line through the corners. */
export function depthsAlong(corners: Depth[], ks: number[]): Depth[] {
  let next = 0;
  return ks.map((k) => {
    while ((corners[next]?.k ?? k) < k) next++;
    const from = corners[next - 1] ?? { k: 0, found: 0 };
    const to = corners[next] ?? from;
    return { k, found: from.found + ratio((to.found - from.found) * (k - from.k), to.k - from.k) };
  });
}

/** F_β and J_w are monotone within a block, so their maxima lie at depth 1 or at the end of a block. */
export function summarise(blocks: Blocks, costs: Costs): Summary {
  const classes = classesOf(blocks);
  const summary = {
    ap: averagePrecision(blocks),
    auc: areaUnderRoc(blocks, classes),
    maxF2: 0,
    maxF2At: 0,
    maxJw: youden(0, 0, classes, costs),
    maxJwAt: 0,
  };
  const consider = (k: number, found: number): void => {
    const f2 = fScore(k, found, classes, costs);
    const jw = youden(k, found, classes, costs);
    if (k === 1 || f2 > summary.maxF2 + NOISE) {
      summary.maxF2 = f2;
      summary.maxF2At = k;
    }
    if (k === 1 || jw > summary.maxJw + NOISE) {
      summary.maxJw = jw;
      summary.maxJwAt = k;
    }
  };
  for (const { k, found } of cornersOf(blocks)) {
    if (summary.maxF2At === 0) consider(1, found / k);
    consider(k, found);
  }
  return summary;
}
