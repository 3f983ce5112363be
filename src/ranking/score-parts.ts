import { MISSING, YES } from "../domain/votes.js";
import { scaled } from "../fusion/score.js";
import { votersOf } from "../fusion/tally.js";
import { sum } from "../stats/descriptive.js";
import type { QueueItem, Ranking } from "./queue.js";

/** Why a candidate ranks where it does. The amounts add up to its score. */
export interface ScoreParts {
  /** What each model's yes votes add. */
  models: { model: string; yes: number; cast: number; adds: number }[];
  /** What is credited for the runs that did not answer its control. */
  missing: number;
  /** What its verdicts and its flags add, or take away. */
  evidence: number;
  /** And what its severity does. */
  severity: number;
}

export function scorePartsOf({ table, fusion }: Ranking, { id, score: ranked }: QueueItem): ScoreParts {
  const row = table.candidates.indexOf(id);
  const votes = table.votes.subarray(row * table.runs.length);
  const models = votersOf(table.runs, "model").map(({ name, runs }) => {
    const count = (vote: number): number => runs.filter((run) => votes[run] === vote).length;
    const yes = count(YES);
    return { model: name, yes, cast: runs.length - count(MISSING), adds: yes * (fusion.weights[name] ?? 0) };
  });
  const score = fusion.scores[row] ?? 0;
  const evidence = score - scaled(score, -(fusion.evidence ?? 0) * (table.evidence?.[row] ?? 0));
  const complete = sum(models.map(({ cast }) => cast)) === table.runs.length;
  const rest = score - evidence - sum(models.map(({ adds }) => adds));
  return { models, missing: complete ? 0 : rest, evidence, severity: ranked - score };
}
