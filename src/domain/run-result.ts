export type RunResult = "finished" | "incomplete" | "failed";

/** How a run ended, by its calls: `missing` are those that failed or were never made. */
export function runResult({ done, missing }: { done: number; missing: number }): RunResult {
  if (missing === 0) return "finished";
  return done > 0 ? "incomplete" : "failed";
}
