import type { Flag, Verdict } from "../domain/candidate.js";
import { mean } from "../stats/descriptive.js";

/** A candidate that no model has judged ranks as one of this validity. */
const USUAL_VALIDITY = 0.7;
/** So that one model's "0" cannot silence every run. */
const LEAST_VALIDITY = 0.1;
const VALIDITY_POWER = 1.5;
/** Experts keep flagged wordings as often as others, so a flag only parts near equals. */
const FLAGGED = Math.log(0.9);

/** The mean of the verdicts, or null if there are none. */
export const validityOf = (verdicts: Verdict[]): number | null =>
  verdicts.length === 0 ? null : mean(verdicts.map(({ validity }) => validity));

interface Signs {
  verdicts: Verdict[];
  flags?: Flag[];
}

/** The logarithm of the factor by which all that is known of a candidate, apart from its votes, scales their score. */
export function evidenceOf({ verdicts, flags = [] }: Signs): number {
  const validity = Math.max(LEAST_VALIDITY, validityOf(verdicts) ?? USUAL_VALIDITY);
  return VALIDITY_POWER * Math.log(validity / USUAL_VALIDITY) + (flags.length > 0 ? FLAGGED : 0);
}
