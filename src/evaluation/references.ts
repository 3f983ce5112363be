import { votesIn } from "../fusion/count.js";
import { tallyVotes } from "../fusion/tally.js";
import { type Areas, areasOf, areaUnderRoc, averagePrecision } from "./areas.js";
import { blocksOfPatterns } from "./blocks.js";
import { cornersOf, type Depth } from "./depths.js";
import { linearBenchmark } from "./linear-benchmark.js";
import type { Study } from "./study.js";

/** The rankings that frame the methods. All but `random` see the labels. */
export interface References {
  random: Areas;
  patternOracle: Areas;
  /** AP and AUC each come from a search of their own, whose weights are per run of each configuration. */
  linearBenchmark: Areas & { weights: Record<keyof Areas, Record<string, number>> };
}

/** `best` and `worst` bound the feasible region. */
export type ReferenceCurves = Record<
  "best" | "worst" | "random" | "patternOracle" | "apBenchmark" | "aucBenchmark",
  Depth[]
>;

export function referencesOf({ table, sample }: Study): { figures: References; curves: ReferenceCurves } {
  const tally = tallyVotes(votesIn(table), { voters: "configuration", votesOnly: true });
  const validShares = Float64Array.from(tally.valid, (valid, at) => valid / (valid + (tally.hallucinated[at] ?? 0)));
  const oracle = blocksOfPatterns(validShares, tally);
  const random = { valid: Int32Array.of(sample.valid), hallucinated: Int32Array.of(sample.hallucinated) };
  const forAp = linearBenchmark(tally, averagePrecision);
  const forAuc = linearBenchmark(tally, (blocks) => areaUnderRoc(blocks, sample));
  const named = (weights: number[]) => Object.fromEntries(tally.voters.map(({ name }, at) => [name, weights[at] ?? 0]));
  return {
    figures: {
      random: areasOf(random),
      patternOracle: areasOf(oracle),
      linearBenchmark: {
        ap: averagePrecision(forAp.blocks),
        auc: areaUnderRoc(forAuc.blocks),
        weights: { ap: named(forAp.weights), auc: named(forAuc.weights) },
      },
    },
    curves: {
      best: cornersOf({ valid: Int32Array.of(sample.valid, 0), hallucinated: Int32Array.of(0, sample.hallucinated) }),
      worst: cornersOf({ valid: Int32Array.of(0, sample.valid), hallucinated: Int32Array.of(sample.hallucinated, 0) }),
      random: cornersOf(random),
      patternOracle: cornersOf(oracle),
      apBenchmark: cornersOf(forAp.blocks),
      aucBenchmark: cornersOf(forAuc.blocks),
    },
  };
}
