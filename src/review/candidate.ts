import type { Parameters } from "../domain/blanks.js";
import type { Hallucination, Implementation, Priority, Proposal, Severity, Status } from "../domain/candidate.js";
import type { Wording, WordingVersion } from "../domain/decision.js";
import type { Basis } from "./basis.js";
import type { RecordedEvidence } from "./evidence.js";
import type { RiskTerms } from "./risks.js";
import type { Trace } from "./traces.js";

export interface Note {
  text: string;
  by: string;
  at: string;
  /** Otherwise only reviewers see it. */
  inDocument?: boolean;
}

/** What a candidate answers and concerns. */
export interface Scope {
  controls: string[];
  elements: string[];
  threats: string[];
  severity: Severity | null;
}

/** Who gave a candidate its status, when and why. */
export interface Decided {
  by: string;
  at: string;
  reason?: string;
  hallucination?: Hallucination;
  alreadyCovered?: boolean;
  /** It was a sound requirement, and is needed no longer. */
  retired?: boolean;
}

/** A proposal with every decision applied to it. Its `text` is a template. */
export interface Candidate extends Proposal {
  status: Status;
  decided?: Decided;
  /** The id that it has, or had, as a requirement. */
  requirement?: string;
  basis?: Basis;
  /** Whether a person has edited or accepted its text, which then no longer follows its lead. */
  worded?: boolean;
  /** Its text before any edit. */
  proposedText: string;
  /** The details that people have written or accepted, in place of the proposal's and the lead's. */
  settled?: Partial<Omit<Wording, "text"> & Scope>;
  /** Oldest first. Empty until a person writes or accepts a wording. */
  versions: WordingVersion[];
  /** What filled its blanks in the last version. */
  values?: Parameters;
  /** Null once a person has said that it has none. */
  priority?: Priority | null;
  prioritySet?: { by: string; reason?: string };
  owner?: string | null;
  implementation?: Implementation | null;
  notes: Note[];
  /** The latest from each source, for each wording. Oldest first. */
  evidence?: Map<string, RecordedEvidence>;
  risk?: RiskTerms;
  /** By control: what people have said of it as a requirement, apart from what it was drafted under. */
  traces?: Map<string, Trace>;
  /** The shared platform that meets it. */
  inheritedFrom?: string;
  /** The text that a person kept despite the wording warnings. */
  wordingKept?: { text: string; by: string };
  duplicateOf?: string;
  /** The candidates dismissed as duplicates of it, each with the texts that its controls had at the time. */
  duplicates: { id: string; controls: Basis["controls"] }[];
  /** Whether it was a statement of its neighbour, and was left unread when that was decided. */
  spunOff?: boolean;
  /** Whether a person added it on an agent's suggestion. */
  suggested?: boolean;
  /** Its statements that a person has read and dismissed, or that have become candidates of their own. */
  accountedFor: string[];
}

/** The spread is not first, or V8 would give each candidate a shape of its own, which slows every pass over them. */
export const undecided = (proposal: Proposal): Candidate => ({
  status: "open",
  proposedText: proposal.text,
  versions: [],
  notes: [],
  duplicates: [],
  accountedFor: [],
  ...proposal,
});

export const isUnread = ({ status }: { status: Status }): boolean => status === "open" || status === "deferred";

/** A retired requirement has the status "rejected", though nobody found it invalid. */
export const shownStatus = ({ status, retired }: { status: Status; retired: boolean }): Status | "retired" =>
  status === "rejected" && retired ? "retired" : status;

/** Its requirement's id, while it is accepted. */
export const requirementOf = ({ status, requirement }: Candidate): string | undefined =>
  status === "accepted" ? requirement : undefined;
