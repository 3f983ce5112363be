import type { Flag, Verdict } from "../domain/candidate.js";

/** The mean of the verdicts, or null if there are none. */
export const validityOf = (verdicts: Verdict[]): number | null =>
  verdicts.length === 0 ? null : verdicts.reduce((sum, { validity }) => sum + validity, 0) / verdicts.length;

/** The log-odds that verdicts and offline checks give a candidate, apart from its votes. */
export function evidenceOf(verdicts: Verdict[], flags: Flag[]): number {
  const validity = Math.min(0.98, Math.max(0.02, validityOf(verdicts) ?? 0.5));
  return Math.log(validity / (1 - validity)) - Math.min(flags.length, 1);
}
