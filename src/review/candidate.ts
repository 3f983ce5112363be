import type { Hallucination, Implementation, Priority, Proposal, Status } from "../domain/candidate.js";
import type { Grounds } from "../domain/decision.js";

export interface Note {
  text: string;
  by: string;
  at: string;
}

/** A proposal with every decision applied to it. */
export interface Candidate extends Proposal {
  status: Status;
  /** Who gave it its status, when and why. */
  decided?: { by: string; at: string; reason?: string; hallucination?: Hallucination };
  /** The id that it has, or had, as a requirement. */
  requirement?: string;
  grounds?: Grounds;
  /** Whether the analyst has settled its wording, which then no longer follows its lead. */
  worded?: boolean;
  /** Its wording before any edit. */
  proposedText: string;
  title?: string;
  verification?: string;
  priority?: Priority | null;
  owner?: string | null;
  implementation?: Implementation | null;
  notes: Note[];
  duplicateOf?: string;
  /** The candidates dismissed as duplicates of it, each with its control's text at the time. */
  duplicates: { id: string; control: string; controlText: string }[];
  /** The accepted candidate whose wording lacks what this one says. */
  variantOf?: string;
  /** Its statements that have gone to the tail as variants. */
  spunOff: string[];
}

/** The spread is not first, or V8 would give each candidate a shape of its own, which slows every pass over them. */
export const undecided = (proposal: Proposal): Candidate => ({
  status: "open",
  proposedText: proposal.text,
  notes: [],
  duplicates: [],
  spunOff: [],
  ...proposal,
});

export const isUnread = ({ status }: { status: Status }): boolean => status === "open" || status === "deferred";

/** The controls that a requirement traces to: its own, then its duplicates'. */
export const traceOf = ({ control, duplicates }: Candidate): string[] => [
  ...new Set([control, ...duplicates.map((duplicate) => duplicate.control)]),
];
