import type { Wording } from "../domain/decision.js";
import type { Evidence, VerificationStatus } from "../domain/evidence.js";
import type { Candidate } from "./candidate.js";

/** The parts of a wording that evidence speaks to. A new title or rationale leaves it standing. */
export type Tested = Pick<Wording, "text" | "verification">;

export interface RecordedEvidence extends Omit<Evidence, "current"> {
  tested: Tested;
  /** When the test ran, if that is known. */
  ranAt?: string;
}

/** What produced it. Later evidence from one source replaces the earlier. */
export const sourceOf = ({ test, link, file }: Pick<Evidence, "test" | "link" | "file">): string =>
  test ?? link ?? file?.name ?? "";

export const testsTheSame = (a: Tested, b: Tested): boolean => a.text === b.text && a.verification === b.verification;

export const evidenceKey = (evidence: Pick<RecordedEvidence, "test" | "link" | "file" | "tested">): string =>
  JSON.stringify([sourceOf(evidence), evidence.tested.text, evidence.tested.verification]);

/** Reports give their time in whole seconds. */
const ROUNDING_MS = 1000;

/** The wording that stood when a test ran. Only a wrong clock gives a time before any, and then it is the present one. */
export function evidenceTarget(
  { versions }: Candidate,
  present: Tested,
  ranAt = "",
): Pick<RecordedEvidence, "version" | "tested"> {
  const stood = versions.findLast(({ at }) => Date.parse(at) < Date.parse(ranAt) + ROUNDING_MS);
  const earlier = stood === versions.at(-1) ? undefined : stood;
  const { text, verification } = earlier ?? present;
  return { version: earlier?.version ?? versions.length, tested: { text, verification } };
}

/** An old report that is imported late replaces nothing, and a skipped test does not clear a failure. */
export const replaces = (later: Pick<RecordedEvidence, "result" | "ranAt">, earlier: RecordedEvidence): boolean =>
  !(later.ranAt && earlier.ranAt && later.ranAt < earlier.ranAt) &&
  !(later.result === "skipped" && earlier.result === "failed");

export const evidenceOf = ({ evidence }: Candidate, present: Tested): Evidence[] =>
  Array.from(evidence?.values() ?? [], ({ tested, ranAt: _ranAt, ...rest }) => ({
    ...rest,
    current: testsTheSame(tested, present),
  }));

/** Each automated test counts by itself. Of what people checked, the last finding counts. */
export function verificationStatusOf(evidence: Evidence[]): VerificationStatus {
  const ran = evidence.filter(({ result }) => result !== "skipped");
  const current = ran.filter(({ current }) => current);
  const counting = [
    ...current.filter(({ test }) => test !== null),
    ...current.filter(({ test }) => test === null).slice(-1),
  ];
  if (counting.length === 0) return ran.length > 0 ? "outdated" : "unverified";
  return counting.some(({ result }) => result === "failed") ? "failed" : "verified";
}
