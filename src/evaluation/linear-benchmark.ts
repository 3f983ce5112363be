import { likelihoodFit, ratesOf } from "../fusion/likelihood.js";
import { scorePatterns } from "../fusion/score.js";
import { type Tally, yesShare } from "../fusion/tally.js";
import { sum } from "../stats/descriptive.js";
import { seededRandom } from "../stats/random.js";
import { type Blocks, blocksOfPatterns } from "./blocks.js";
import { NOISE } from "./depths.js";

/**
 * Weights are searched as whole numbers up to this. A ranking depends only on their ratios, so moving one is the same
 * as moving it on the simplex and rescaling the rest; and whole scores are ranked by counting, with no sort.
 */
const STEPS = 64;
const GRID = [0, 1, 2, 4, 6, 8, 11, 14, 17, 20, 24, 28, 32, 37, 42, 48, 56, STEPS];
/** A smaller gain is kept, but is no reason to sweep every other weight again. */
const WORTH_A_PASS = 5e-5;
const RANDOM_STARTS = 6;
/** In patterns and score levels visited. Once it is spent, no further start is tried. */
const EFFORT = 2e7;

type Objective = (blocks: Blocks) => number;

interface Trial {
  weights: number[];
  value: number;
}

/** Coordinate ascent: sweeps each weight over the grid in turn, keeping any gain, until a whole pass brings none. */
function climber(tally: Tally, objective: Objective): { climb(start: number[]): Trial; spent(): number } {
  const { voters, patterns, valid, hallucinated } = tally;
  const share = yesShare(tally);
  const columns = voters.map((_, voter) =>
    new Float64Array(patterns).map((_, pattern) => {
      const cell = pattern * voters.length + voter;
      return (tally.yes[cell] ?? 0) + share * (tally.missing[cell] ?? 0);
    }),
  );
  const levels = STEPS * sum(voters.map(({ runs }) => runs.length)) + 1;
  const bins = { valid: new Int32Array(levels), hallucinated: new Int32Array(levels) };
  const scores = new Float64Array(patterns);
  let spent = 0;

  const move = (column: Float64Array, by: number): void => {
    for (let at = 0; at < patterns; at++) scores[at] = (scores[at] ?? 0) + by * (column[at] ?? 0);
  };
  const valueIfMoved = (column: Float64Array, by: number): number => {
    const [hits, misses] = [bins.valid.fill(0), bins.hallucinated.fill(0)];
    let top = levels - 1;
    for (let at = 0; at < patterns; at++) {
      const bin = levels - 1 - (((scores[at] ?? 0) + by * (column[at] ?? 0) + 0.5) | 0);
      hits[bin] = (hits[bin] ?? 0) + (valid[at] ?? 0);
      misses[bin] = (misses[bin] ?? 0) + (hallucinated[at] ?? 0);
      if (bin < top) top = bin;
    }
    spent += patterns + levels;
    return objective({ valid: hits.subarray(top), hallucinated: misses.subarray(top) });
  };

  function climb(start: number[]): Trial {
    const best = { weights: [...start], value: Number.NEGATIVE_INFINITY };
    scores.fill(0);
    for (const [voter, column] of columns.entries()) move(column, start[voter] ?? 0);
    for (let voter = 0, idle = 0; idle < voters.length; voter = (voter + 1) % voters.length, idle++) {
      const column = columns[voter] ?? scores;
      const from = best.weights[voter] ?? 0;
      for (const weight of [from, ...GRID]) {
        const value = valueIfMoved(column, weight - from);
        if (value <= best.value + NOISE) continue;
        if (value > best.value + WORTH_A_PASS) idle = 0;
        best.weights[voter] = weight;
        best.value = value;
      }
      move(column, (best.weights[voter] ?? 0) - from);
    }
    return best;
  }
  return { climb, spent: () => spent };
}

/** Naive Bayes's weights, equal weights, and then random ones. All leave room to grow. */
function startsFor(tally: Tally): number[][] {
  const { weights } = likelihoodFit(ratesOf(tally, tally.valid, tally.hallucinated));
  const largest = Math.max(...weights, NOISE);
  const random = seededRandom(0);
  return [
    weights.map((weight) => (0.75 * Math.max(0, weight)) / largest),
    weights.map(() => 0.25),
    ...Array.from({ length: RANDOM_STARTS }, () => weights.map(() => 0.75 * random())),
  ].map((start) => start.map((share) => Math.round(share * STEPS)));
}

/**
 * The best non-negative weights that the search finds, summing to 1, with the ranking that they give. It sees the
 * labels, so it is a reference and never a method to rank with.
 */
export function linearBenchmark(tally: Tally, objective: Objective): { weights: number[]; blocks: Blocks } {
  const { climb, spent } = climber(tally, objective);
  let best: Trial = { weights: [], value: Number.NEGATIVE_INFINITY };
  for (const start of startsFor(tally)) {
    const trial = climb(start);
    if (trial.value > best.value + NOISE) best = trial;
    if (spent() > EFFORT) break;
  }
  const total = sum(best.weights);
  const blocks = blocksOfPatterns(scorePatterns(tally, { weights: best.weights }), tally);
  return { weights: best.weights.map((weight) => (total === 0 ? 0 : weight / total)), blocks };
}
