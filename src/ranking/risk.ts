import type { Priority } from "../domain/candidate.js";
import type { Fusion } from "../fusion/fuse.js";
import { DEFAULT_METHOD } from "../fusion/methods.js";
import { scaled } from "../fusion/score.js";

/** Each step of severity counts as much as twice the support. */
const FACTORS: Record<Priority, number> = { critical: 4, high: 2, medium: 1, low: 1 / 2 };

/** A fused score, weighed by what is at stake. The paper's methods rank by votes alone, and are left as they are. */
export const withSeverity = ({ method }: Fusion, score: number, severity: Priority | undefined): number =>
  severity && method === DEFAULT_METHOD ? scaled(score, Math.log(FACTORS[severity])) : score;
