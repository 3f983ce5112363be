import { HALLUCINATED, VALID, type VoteTable, YES } from "../domain/votes.js";
import { type Voter, votersOf } from "../fusion/tally.js";
import { type Bits, bitsWhere, countInBoth } from "../stats/bits.js";
import { ratio } from "../stats/descriptive.js";
import { type Areas, precisionSum, shareOfPairs } from "./areas.js";
import type { Classes } from "./blocks.js";
import { type Costs, type Metric, NOISE, type OperatingPoint, operatingPoint } from "./depths.js";

/** A run, or the mean of a configuration's runs, as a ranking of two blocks: what it drafted, and the rest. */
export interface Single extends OperatingPoint, Areas {
  size: number;
}

/** The candidates in play, by label. */
export interface Sample extends Classes {
  validRows: Bits;
  hallucinatedRows: Bits;
}

/** A single has one depth, so its figure there stands for its maximum. */
export const OWN_FIGURE = { ap: "ap", auc: "auc", maxF2: "f2", maxJw: "jw" } as const satisfies Record<
  Metric,
  keyof Single
>;

/** Per run, the candidates that it drafted. */
export const draftedBy = ({ runs, votes, labels }: VoteTable): Bits[] =>
  runs.map((_, run) => bitsWhere(labels.length, (row) => votes[row * runs.length + run] === YES));

export function wholeSample({ labels }: VoteTable): Sample {
  const validRows = bitsWhere(labels.length, (row) => labels[row] === VALID);
  const hallucinatedRows = bitsWhere(labels.length, (row) => labels[row] === HALLUCINATED);
  const valid = countInBoth(validRows, validRows);
  return { validRows, hallucinatedRows, valid, hallucinated: countInBoth(hallucinatedRows, hallucinatedRows) };
}

export const draftsOf = ({ runs }: Voter, drafted: Bits[]): Bits[] => drafted.filter((_, run) => runs.includes(run));

/** AP is the mean of the runs' own. Everything else follows from their mean counts. */
export function singleOf(drafts: Bits[], sample: Sample, costs: Costs): Single {
  const { valid, hallucinated } = sample;
  let allRead = 0;
  let allFound = 0;
  let precisions = 0;
  for (const drafted of drafts) {
    const found = countInBoth(drafted, sample.validRows);
    const read = found + countInBoth(drafted, sample.hallucinatedRows);
    precisions +=
      precisionSum(0, 0, read, found) + precisionSum(read, found, valid + hallucinated - read, valid - found);
    allRead += read;
    allFound += found;
  }
  const size = allRead / drafts.length;
  const depth = { k: size, found: allFound / drafts.length };
  const { precision, recall, fallout, specificity, f2, jw } = operatingPoint(depth, sample, costs);
  const auc = shareOfPairs((valid * hallucinated * (recall + specificity)) / 2, sample);
  return { size, precision, recall, fallout, specificity, f2, jw, auc, ap: ratio(precisions, valid * drafts.length) };
}

export function singlesBy(
  field: "id" | "configuration",
  { table, drafted, sample, costs }: { table: VoteTable; drafted: Bits[]; sample: Sample; costs: Costs },
): Record<string, Single> {
  return Object.fromEntries(
    votersOf(table.runs, field).map((voter) => [voter.name, singleOf(draftsOf(voter, drafted), sample, costs)]),
  );
}

/** Of equals, the first by name. */
export function bestOf(singles: Record<string, Single>, metric: Metric): { name: string; value: number } {
  return Object.entries(singles)
    .map(([name, single]) => ({ name, value: single[OWN_FIGURE[metric]] }))
    .reduce((best, other) => (other.value > best.value + NOISE ? other : best));
}
