import { NO, type VoteTable } from "../domain/votes.js";
import { missingCredits, scorePatterns } from "../fusion/score.js";
import { denseRanks } from "../stats/ranks.js";
import { pool } from "./blocks.js";
import { METRICS, type Metric, NOISE, perMetric, type Summary, summarise } from "./depths.js";
import { type Entrant, type Study, split, talliesOf } from "./study.js";

export interface Perturbation {
  /** Controls times runs. */
  samples: number;
  /** Per method: the samples on which it beats Uniform. */
  wins: Record<string, Record<Metric, number>>;
}

/** A no vote adds nothing to a score, so turning all of a run's votes to no removes it. */
function silenced(table: VoteTable, run: number): VoteTable {
  const votes = table.votes.slice();
  for (let cell = run; cell < votes.length; cell += table.runs.length) votes[cell] = NO;
  return { ...table, votes };
}

/** Drops one control and one run at a time, keeping the full-data weights. Null without two of each. */
export function perturb({ table, controls, costs, baseline, challengers }: Study): Perturbation | null {
  if (controls.length < 2 || table.runs.length < 2) return null;
  const contests = challengers.map((entrant) => ({ entrant, wins: perMetric(() => 0) }));
  for (const run of table.runs.keys()) {
    const tallyFor = talliesOf(silenced(table, run));
    const withoutEachControl = ({ method, fit, tally: whole }: Entrant): Summary[] => {
      const tally = tallyFor(method);
      const { ranks, count } = denseRanks(scorePatterns(tally, { ...fit, missing: missingCredits(whole, fit) }));
      return controls.map((rows) => summarise(pool(split(tally, table.labels, rows).rest, ranks, count), costs));
    };
    const toBeat = withoutEachControl(baseline);
    for (const { entrant, wins } of contests) {
      withoutEachControl(entrant).forEach((summary, control) => {
        for (const metric of METRICS)
          wins[metric] += Number(summary[metric] > (toBeat[control]?.[metric] ?? 0) + NOISE);
      });
    }
  }
  return {
    samples: controls.length * table.runs.length,
    wins: Object.fromEntries(contests.map(({ entrant, wins }) => [entrant.method.name, wins])),
  };
}
