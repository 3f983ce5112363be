import { MISSING, YES } from "../domain/votes.js";
import { scaled } from "../fusion/score.js";
import { votersOf } from "../fusion/tally.js";
import { sum } from "../stats/descriptive.js";
import type { Profile } from "./inspector.js";
import type { QueueItem, Ranking } from "./queue.js";
import { type Poll, rowOf } from "./votes.js";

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

export function scorePartsOf(
  { runs }: Poll,
  { profiles, fusion, order }: Ranking,
  { rank, score: ranked }: QueueItem,
): ScoreParts {
  const row = order[rank - 1] ?? 0;
  const profile = profiles[row] as Profile;
  const votes = rowOf(profile.ballot, runs);
  const models = votersOf(runs, "model").map(({ name, runs }) => {
    const count = (vote: number): number => runs.filter((run) => votes[run] === vote).length;
    const yes = count(YES);
    return { model: name, yes, cast: runs.length - count(MISSING), adds: yes * (fusion.weights[name] ?? 0) };
  });
  const score = fusion.scores[row] ?? 0;
  const evidence = score - scaled(score, -(fusion.evidence ?? 0) * profile.evidence);
  const complete = sum(models.map(({ cast }) => cast)) === runs.length;
  const rest = score - evidence - sum(models.map(({ adds }) => adds));
  return { models, missing: complete ? 0 : rest, evidence, severity: ranked - score };
}
