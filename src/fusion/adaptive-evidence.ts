import { logistic } from "./likelihood.js";
import { scorePatterns } from "./score.js";
import type { Tally } from "./tally.js";

/** Normal priors. With this offset, a candidate that one run in seven drafted is as likely valid as not. */
const OFFSET = { mean: 2, variance: 9 };
const WEIGHT_VARIANCE = 0.36;
const MAX_STEPS = 30;
const TOLERANCE = 1e-4;

/**
 * How far to trust the evidence: the most probable e in logit P(valid) = offset + ln(share of votes) + e·evidence, by
 * Newton's method. A regression on what the queue was ordered by is not biased by reading from its top. So a critic
 * that the analyst keeps overruling loses its say, though it is never turned upside down.
 */
export function evidenceWeight(tally: Tally, { weights, usual }: { weights: number[]; usual: number }): number {
  const shares = scorePatterns(tally, { weights });
  let [offset, weight] = [OFFSET.mean, usual];
  for (let step = 0, moved = Infinity; step < MAX_STEPS && moved > TOLERANCE; step++) {
    let [byOffset, byWeight] = [(OFFSET.mean - offset) / OFFSET.variance, (usual - weight) / WEIGHT_VARIANCE];
    let [offsets, both, squares] = [1 / OFFSET.variance, 0, 1 / WEIGHT_VARIANCE];
    for (let pattern = 0; pattern < tally.patterns; pattern++) {
      const valid = tally.valid[pattern] ?? 0;
      const labels = valid + (tally.hallucinated[pattern] ?? 0);
      const share = shares[pattern] ?? 0;
      if (labels === 0 || share <= 0) continue;
      const evidence = tally.evidence[pattern] ?? 0;
      const chance = logistic(offset + Math.log(share) + weight * evidence);
      const surprise = valid - labels * chance;
      const spread = labels * chance * (1 - chance);
      byOffset += surprise;
      byWeight += surprise * evidence;
      offsets += spread;
      both += spread * evidence;
      squares += spread * evidence * evidence;
    }
    const determinant = offsets * squares - both * both;
    const toOffset = (squares * byOffset - both * byWeight) / determinant;
    const toWeight = (offsets * byWeight - both * byOffset) / determinant;
    moved = Math.hypot(toOffset, toWeight);
    // A full step from far away can overshoot for ever.
    offset += toOffset / Math.max(1, moved);
    weight += toWeight / Math.max(1, moved);
  }
  return Math.max(0, weight);
}
