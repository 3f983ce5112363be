import { VALID, YES } from "../domain/votes.js";
import { discovery, type ModelYield } from "../evaluation/discovery.js";
import type { Ranking } from "./queue.js";

/** What the runs have given, and what more would. */
export interface Outlook {
  /** Requirements that no run has proposed. Null while too little of the queue is read to tell. */
  unproposed: {
    /** A lower bound. */
    atLeast: number;
    /** New ones to expect from one more run. */
    nextRun: number;
    models: Record<string, ModelYield>;
  } | null;
  /** The run that drafted most of the accepted requirements, and how many of the drafted ones it lacks. */
  bestRun: { run: string; found: number; missed: number } | null;
}

export function outlookOf({ table }: Ranking): Outlook {
  const { runs, votes, labels } = table;
  const { found, estimatedTotal, nextRun, models } = discovery(table);
  const [best] = runs
    .map(({ id }, column) => ({
      run: id,
      found: labels.filter((label, row) => label === VALID && votes[row * runs.length + column] === YES).length,
    }))
    .sort((a, b) => b.found - a.found);
  return {
    unproposed:
      estimatedTotal === null || nextRun === 0
        ? null
        : { atLeast: Math.round(estimatedTotal - found), nextRun, models },
    bestRun: best && found > 0 ? { ...best, missed: found - best.found } : null,
  };
}
