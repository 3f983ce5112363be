import type { Priority } from "../domain/candidate.js";
import type { Fusion } from "../fusion/fuse.js";
import { DEFAULT_METHOD } from "../fusion/methods.js";
import { scaled } from "../fusion/score.js";

/** Two steps of severity count as much as twice the support. */
const STEPS: Record<Priority, number> = { critical: 2, high: 1, medium: 0, low: -1 };

/** A fused score, weighed by what is at stake. The paper's methods rank by votes alone, and are left as they are. */
export const withSeverity = ({ method }: Fusion, score: number, severity: Priority | null): number =>
  severity && method === DEFAULT_METHOD ? scaled(score, (STEPS[severity] * Math.LN2) / 2) : score;
