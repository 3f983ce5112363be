import type { Parameters } from "./blanks.js";
import type { Implementation, Priority, Severity } from "./candidate.js";
import type { Control } from "./catalog.js";
import type { Wording, WordingVersion } from "./decision.js";
import type { Passage } from "./description.js";
import type { Run } from "./statement.js";

/** An accepted candidate, in its final wording. */
export interface Requirement extends Wording {
  /** Such as REQ-007. Never reused. */
  id: string;
  /** Seeds its identifiers in other tools. Two copies of a project never give one to different requirements. */
  key: string;
  candidate: string;
  /** Its own first, then those that its duplicates added. */
  controls: string[];
  elements: string[];
  threats: string[];
  severity: Severity | null;
  priority: Priority | null;
  owner: string | null;
  implementation: Implementation | null;
  passages: Passage[];
  /** Runs that drafted it, of those that answered its control. */
  support: { yes: number; cast: number };
  origin: "drafted" | "team" | "analyst";
  /** Its id in the team's existing specification. */
  reference: string | null;
  /** Who accepted its present wording, or wrote it afterwards. */
  acceptedBy: string;
  /** ISO 8601, UTC. */
  acceptedAt: string;
  /** Oldest first. */
  versions: WordingVersion[];
  /** What has changed under it since it was accepted or confirmed. Empty when it is current. */
  stale: string[];
  /** The values that its wording holds. */
  parameters: Parameters;
  /** The names of the parameters that its wording still lacks. */
  blanks: string[];
  notes: string[];
}

export type Coverage = "covered" | "open" | "not-applicable" | "failed";

export interface ControlAccount extends Control {
  coverage: Coverage;
  /** Why it does not apply, or why it failed. */
  reason: string | null;
  /** Who confirmed that it does not apply. Null while only models say so. */
  confirmedBy: string | null;
  /** Who ruled that it does apply, if anyone did. */
  ruledApplicableBy: string | null;
  requirements: string[];
  /** Its candidates that await reading. */
  unread: number;
  catalog: { title: string; version: string };
}

/** Everything that an export may say. It holds no clock time but those of decisions, so equal projects export equal text. */
export interface Specification {
  format: 1;
  /** Tells one project's exports from another's, and seeds the identifiers in them. */
  project: string;
  system: { title: string; files: string[]; version: string };
  /** When the last decision was made or, with none, when the project was created. ISO 8601, UTC. */
  updatedAt: string;
  /** The values that filled its blanks, or that the models were told to use. */
  parameters: Parameters;
  requirements: Requirement[];
  controls: ControlAccount[];
  review: {
    candidates: number;
    accepted: number;
    rejected: number;
    duplicates: number;
    deferred: number;
    open: number;
    /** The open and deferred, but for those of excluded controls and of earlier versions. */
    unread: number;
  };
  production: {
    runs: Run[];
    mergers: string[];
    critics: string[];
    method: string;
    statements: number;
    /** If any, the answers that saw only excerpts of the description. */
    excerpted?: number;
  };
}
