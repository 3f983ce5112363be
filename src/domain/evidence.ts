export const EVIDENCE_RESULTS = ["passed", "failed", "skipped"] as const;

export type EvidenceResult = (typeof EVIDENCE_RESULTS)[number];

/** What a test or an inspection found, for one version of a requirement's wording. */
export interface Evidence {
  result: EvidenceResult;
  /** The name of the automated test. Null for what a person checked. */
  test: string | null;
  /** An http or https address. */
  link: string | null;
  /** The project keeps the name and the digest, not the content. */
  file: { name: string; sha256: string } | null;
  /** Who recorded it. */
  by: string;
  /** When the test ran, if its report says, or else when it was recorded. ISO 8601, UTC. */
  at: string;
  /** The version of the wording that it was for. */
  version: number;
  /** Whether that version has the present text and verification. Otherwise it counts for nothing. */
  current: boolean;
}

/** `outdated`: there is evidence, but only for an earlier wording. */
export type VerificationStatus = "verified" | "failed" | "outdated" | "unverified";

export const VERIFICATION_LABELS: Record<VerificationStatus, string> = {
  verified: "Verified",
  failed: "Failed",
  outdated: "Evidence is for an earlier wording",
  unverified: "Not verified",
};

const RESULT_LABELS = { passed: "Passed", failed: "Failed", skipped: "Skipped" };

export function evidenceText({ result, test, link, file, by, at, current, version }: Evidence): string {
  const source = [test, file?.name, link, !file && !link && "with no report or link"].filter(Boolean).join(", ");
  const line = `${RESULT_LABELS[result]} on ${at.slice(0, "YYYY-MM-DD".length)}, recorded by ${by}: ${source}`;
  return current ? line : `${line} (for the earlier wording ${version})`;
}
