import { VALID } from "../domain/votes.js";
import { countLabels } from "../fusion/tally.js";
import { mean, variance } from "../stats/descriptive.js";
import { twoSidedP, Z_95 } from "../stats/normal.js";
import { denseRanks } from "../stats/ranks.js";
import { type Classes, classesOf } from "./blocks.js";
import { NOISE } from "./depths.js";

/** A difference with its 95% interval and two-sided p. */
export interface Interval {
  delta: number;
  low: number;
  high: number;
  p: number;
}

/** A score per candidate, and the depth to which it is read. */
export interface Reading {
  scores: Float64Array;
  k: number;
}

/** The block of equal scores that a candidate is in, and those above it. */
interface BlockPosition {
  above: Classes;
  tied: Classes;
  all: Classes;
}

/** A number for each valid candidate, and for each hallucinated one. */
type ByLabel = Record<keyof Classes, Float64Array>;

function byLabel(
  scores: Float64Array,
  labels: Int8Array,
  valueAt: (standing: BlockPosition, label: keyof Classes) => number,
): ByLabel {
  const { ranks, count } = denseRanks(scores);
  const blocks = countLabels(labels, ranks, count);
  const all = classesOf(blocks);
  const above = { valid: 0, hallucinated: 0 };
  const perBlock = Array.from(blocks.valid, (valid, block) => {
    const standing = { above, tied: { valid, hallucinated: blocks.hallucinated[block] ?? 0 }, all };
    const values = { valid: valueAt(standing, "valid"), hallucinated: valueAt(standing, "hallucinated") };
    above.valid += valid;
    above.hallucinated += standing.tied.hallucinated;
    return values;
  });
  const valid: number[] = [];
  const hallucinated: number[] = [];
  ranks.forEach((rank, row) => {
    if (labels[row] === VALID) valid.push(perBlock[rank]?.valid ?? 0);
    else hallucinated.push(perBlock[rank]?.hallucinated ?? 0);
  });
  return { valid: new Float64Array(valid), hallucinated: new Float64Array(hallucinated) };
}

function intervalOf(delta: number, squaredError: number): Interval {
  const error = Math.sqrt(Math.max(0, squaredError));
  const p = Math.abs(delta) < NOISE ? 1 : twoSidedP(delta / error);
  return { delta, low: delta - Z_95 * error, high: delta + Z_95 * error, p };
}

/** The share of the other class that a candidate is on the right side of. */
function placement({ above, tied, all }: BlockPosition, label: keyof Classes): number {
  return label === "valid"
    ? 1 - (above.hallucinated + tied.hallucinated / 2) / all.hallucinated
    : (above.valid + tied.valid / 2) / all.valid;
}

/** The paired difference in AUC (DeLong, DeLong and Clarke-Pearson, 1988). Needs two candidates of each label. */
export function delong(a: Float64Array, b: Float64Array, labels: Int8Array): Interval {
  const [first, second] = [byLabel(a, labels, placement), byLabel(b, labels, placement)];
  const gains = (label: keyof Classes) => first[label].map((value, at) => value - (second[label][at] ?? 0));
  const [valid, hallucinated] = [gains("valid"), gains("hallucinated")];
  return intervalOf(mean(valid), variance(valid) / valid.length + variance(hallucinated) / hallucinated.length);
}

const chanceOfBeingRead = ({ scores, k }: Reading, labels: Int8Array): ByLabel =>
  byLabel(scores, labels, ({ above, tied }) =>
    Math.min(1, Math.max(0, (k - above.valid - above.hallucinated) / (tied.valid + tied.hallucinated))),
  );

/** Wald's interval for the paired difference in J_w. The two sides break their ties independently. */
export function wald(a: Reading, b: Reading, { labels, w }: { labels: Int8Array; w: number }): Interval {
  const [first, second] = [chanceOfBeingRead(a, labels), chanceOfBeingRead(b, labels)];
  const gainIn = (label: keyof Classes) => {
    const gain = mean(first[label]) - mean(second[label]);
    const discord = mean(first[label].map((chance, at) => chance + (second[label][at] ?? 0) * (1 - 2 * chance)));
    return { gain, variance: (discord - gain ** 2) / first[label].length };
  };
  const [recall, fallout] = [gainIn("valid"), gainIn("hallucinated")];
  return intervalOf(
    2 * (w * recall.gain - (1 - w) * fallout.gain),
    4 * (w ** 2 * recall.variance + (1 - w) ** 2 * fallout.variance),
  );
}
