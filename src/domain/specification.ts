import type { Baseline } from "./baseline.js";
import type { Parameters } from "./blanks.js";
import type { Implementation, Priority, Severity } from "./candidate.js";
import type { Control } from "./catalog.js";
import type { Wording, WordingVersion } from "./decision.js";
import type { Passage } from "./description.js";
import type { Evidence, VerificationStatus } from "./evidence.js";
import type { ReusedFrom } from "./reuse.js";
import type { Run } from "./statement.js";
import type { ScopeNote, SystemModel } from "./system-model.js";
import type { TrackerIssue } from "./tracker-issue.js";

/** An accepted candidate, in its final wording. */
export interface Requirement extends Wording {
  /** Such as REQ-007. Never reused. */
  id: string;
  /** Seeds its identifiers in other tools. Two copies of a project never give one to different requirements. */
  key: string;
  candidate: string;
  /** Its own first, then those that its duplicates added. */
  controls: string[];
  /** Those of them that it meets only in part, if any. */
  partialControls?: string[];
  elements: string[];
  threats: string[];
  severity: Severity | null;
  /** What a person set or, until then, the level of its severity. */
  priority: Priority | null;
  /** Null while the priority is only a model's suggestion. */
  prioritySetBy: string | null;
  /** That person's reason or, if they gave none and the priority is the severity's level, the model's. */
  priorityReason: { text: string; source: "person" | "model" } | null;
  owner: string | null;
  implementation: Implementation | null;
  passages: Passage[];
  /** Runs that drafted it, of those that answered its control. */
  support: { yes: number; cast: number };
  origin: "drafted" | "team" | "analyst";
  /** Its id in the team's existing specification. */
  reference: string | null;
  /** The other system's requirement that it started as. */
  reusedFrom?: ReusedFrom;
  /** The shared platform that meets it. */
  inheritedFrom?: string;
  /** Who accepted its present wording, or wrote it afterwards. */
  acceptedBy: string;
  /** ISO 8601, UTC. */
  acceptedAt: string;
  /** Oldest first. */
  versions: WordingVersion[];
  /** What has changed in its basis since it was accepted or confirmed. Empty when it is current. */
  stale: string[];
  /**
   * A contradiction with the description that a model found. Set if a person kept the requirement and the contradiction
   * remains.
   */
  conflict?: { text: string; keptBy: string; reason?: string };
  /** The values that its wording holds. */
  parameters: Parameters;
  /** The names of the parameters that its wording still lacks. */
  blanks: string[];
  /** Only those that were marked for the document. */
  notes: string[];
  /** The latest of each test, and of what people checked, for each wording. Oldest first. */
  evidence: Evidence[];
  verificationStatus: VerificationStatus;
  /** Who kept its current text despite the wording warnings. */
  wordingKeptBy: string | null;
  issue?: TrackerIssue;
}

/** A requirement that has ceased to be one, in its last wording. Its id is not used again. */
export interface RetiredRequirement extends Wording {
  id: string;
  key: string;
  by: string;
  at: string;
  /** The reason given for the document, or else what happened, such as "Merged into REQ-002". */
  reason: string;
  /** The requirement that took its place. */
  replacedBy: string | null;
}

export interface AcceptedRisk {
  /** A `candidate` was not made a requirement. A `requirement` stays accepted, but is not met for now. */
  on: "candidate" | "requirement" | "threat";
  /** The id of that candidate, requirement or threat. */
  id: string;
  /** Its wording or title when the risk was accepted. */
  text: string;
  controls: string[];
  threats: string[];
  reason: string;
  owner: string;
  /** YYYY-MM-DD. It is overdue after that day. */
  reviewBy: string;
  by: string;
  at: string;
}

/** `risk-accepted`: it applies and has no requirement, since a person accepted the risk of not meeting it. */
export const COVERAGES = ["covered", "open", "not-applicable", "risk-accepted", "failed"] as const;

export type Coverage = (typeof COVERAGES)[number];

export interface ControlAccount extends Control {
  coverage: Coverage;
  /** Why it does not apply, why its risk was accepted, or why it failed. */
  reason: string | null;
  /** Who confirmed that it does not apply. Null while only models say so. */
  confirmedBy: string | null;
  /** Who ruled that it does apply, if anyone did. */
  ruledApplicableBy: string | null;
  requirements: string[];
  /** Those of them that meet it only in part, if any. By themselves they leave it open. */
  partial?: string[];
  /** Who ruled that the partial ones together cover it. */
  coveredBy?: string;
  /** Its candidates that await reading. */
  unread: number;
  catalog: { title: string; version: string };
}

/** Everything that an export may say. It holds no clock time but those of decisions, so equal projects export equal text. */
export interface Specification {
  format: 1;
  /** Tells one project's exports from another's, and seeds the identifiers in them. */
  project: string;
  system: {
    title: string;
    files: string[];
    version: string;
    /** Set while the description has a change that no run has read, in the places that `changedAt` names. */
    unassessed?: boolean;
    changedAt?: string[];
    /** Set while a change needs requirements of its own, and no run has drafted them. */
    undrafted?: boolean;
  };
  /** When the last decision was made or, with none, when the project was created. ISO 8601, UTC. */
  updatedAt: string;
  /** The values that filled its blanks, or that the models were told to use. */
  parameters: Parameters;
  /** The baseline that this is. Null for the present state, which is a draft. */
  baseline: Baseline | null;
  /** The revision history: every baseline up to this one, oldest first. */
  revisions: Baseline[];
  /** On a server, the names on the decisions that came in a packed project, where anyone can write any name. */
  unverifiedNames?: string[];
  requirements: Requirement[];
  retired: RetiredRequirement[];
  risks: AcceptedRisk[];
  controls: ControlAccount[];
  /** Each catalogue whose size is on record, by its short name, with the ids of its controls that are not in `controls`. */
  catalogs: { name: string; size: number; notConsidered: string[] }[];
  systemModel: SystemModel;
  scopeNotes: ScopeNote[];
  /** Set when it has been cut to one element's or owner's requirements, out of `total`. */
  extract?: { element?: string; owner?: string; total: number };
  review: {
    candidates: number;
    accepted: number;
    rejected: number;
    duplicates: number;
    deferred: number;
    riskAccepted: number;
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
    /** If any, the ids of the runs that have controls left to draft for, as after a failure or a stop. */
    unfinishedRuns?: string[];
    /** If any, the answers that saw only excerpts of the description. */
    excerpted?: number;
  };
}

/** When the baseline was frozen or, for a draft, when it last changed. */
export const dateOf = ({ baseline, updatedAt }: Specification): string => baseline?.at ?? updatedAt;
