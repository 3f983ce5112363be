import { VALID } from "../domain/votes.js";
import type { Votes } from "../fusion/count.js";
import { votersOf } from "../fusion/tally.js";
import { ratio, sum } from "../stats/descriptive.js";

export interface ModelYield {
  runs: number;
  /** Valid candidates that it drafted. */
  found: number;
  /** Those that no other model drafted. */
  alone: number;
  /** New ones to expect from one more of its runs. */
  nextRun: number;
}

/** What the runs have found, and what more runs would. */
export interface Discovery {
  /** Valid candidates that some run drafted. */
  found: number;
  /** How many of them 1, 2, … runs drawn at random find, on average. */
  coverage: number[];
  /** Chao2's lower bound on how many there are to find. Null with one run, which cannot tell. */
  estimatedTotal: number | null;
  /** New ones to expect from one more run. */
  nextRun: number;
  models: Record<string, ModelYield>;
}

/** Exact rarefaction. `seenBy[n]` is how many candidates exactly n runs drafted. */
function coverageOf(seenBy: Float64Array, runs: number): number[] {
  const groups = Array.from(seenBy, (unseen, finders) => ({ unseen, finders })).filter(({ unseen }) => unseen > 0);
  const total = sum(seenBy);
  return Array.from({ length: runs }, (_, drawn) => {
    for (const group of groups) group.unseen *= Math.max(0, 1 - group.finders / (runs - drawn));
    return total - sum(groups.map(({ unseen }) => unseen));
  });
}

/** Chao (1987), in its bias-corrected form where hardly any candidate was seen twice. */
function chao2Unseen([, once = 0, twice = 0]: Float64Array, runs: number): number {
  const unseen = twice >= 1 ? once ** 2 / (2 * twice) : (once * Math.max(0, once - 1)) / (2 * (twice + 1));
  return ((runs - 1) / runs) * unseen;
}

/**
 * `validity` is each candidate's chance of being valid. By default only a valid label counts, so the figures for a
 * partly reviewed queue are those of its reviewed part. The yield of a next run is Good and Turing's estimate.
 */
export function discovery(
  { runs, labels, count }: Votes,
  validity: ArrayLike<number> = labels.map((label) => Number(label === VALID)),
): Discovery {
  const models = votersOf(runs, "model").map((voter) => ({
    ...voter,
    ...count(voter.runs),
    found: 0,
    alone: 0,
    once: 0,
  }));
  const seenBy = new Float64Array(runs.length + 1);
  for (let row = 0; row < labels.length; row++) {
    const chance = validity[row] ?? 0;
    let finders = 0;
    for (const { yes } of models) finders += yes[row] ?? 0;
    if (chance === 0 || finders === 0) continue;
    seenBy[finders] = (seenBy[finders] ?? 0) + chance;
    for (const model of models) {
      const yes = model.yes[row] ?? 0;
      if (yes > 0) model.found += chance;
      if (yes === finders) model.alone += chance;
      if (yes === 1 && finders === 1) model.once += chance;
    }
  }
  return {
    found: sum(seenBy),
    coverage: coverageOf(seenBy, runs.length),
    estimatedTotal: runs.length < 2 ? null : sum(seenBy) + chao2Unseen(seenBy, runs.length),
    nextRun: ratio(seenBy[1] ?? 0, runs.length),
    models: Object.fromEntries(
      models.map(({ name, runs: { length }, found, alone, once }) => [
        name,
        { runs: length, found, alone, nextRun: once / length },
      ]),
    ),
  };
}
