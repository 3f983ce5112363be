/** What keeps a specification from being relied on. `check`, the exports and the workbench all go by this. */
export interface Unsettled {
  /** The ids of the requirements that are stale, and of those with a blank. */
  stale: string[];
  blanks: string[];
  /** The ids of the requirements with a wording warning that nobody has dismissed. */
  unclear: string[];
  /** The ids of the controls with neither a requirement nor an exclusion, and of those that only models excluded. */
  uncovered: string[];
  unconfirmed: string[];
  /** How many candidates await reading. */
  unread: number;
  /** Set while the description has a change that no run has read. */
  unassessed?: true;
  /** Set while a change needs requirements of its own, and no run has drafted them. */
  undrafted?: true;
  /** Set if there are any: the ids of the requirements kept against the design, and of those whose evidence fails. */
  conflicts?: string[];
  failed?: string[];
  /** Likewise, of the threats with neither a requirement nor an accepted risk. */
  unanswered?: string[];
  /** Of the questions with no answer, the traced controls with a value that nobody has set, and the risks due for review. */
  questions?: string[];
  unsetControls?: string[];
  overdue?: string[];
  /** Of the runs that have controls left to draft for. */
  unfinishedRuns?: string[];
}

export interface Approval {
  name: string;
  role: string;
  /** ISO 8601, UTC. */
  at: string;
  /** It came to a server in a packed project, so the server cannot say who gave it. */
  unverified?: true;
}

export const approverName = ({ name, unverified }: Approval): string => (unverified ? `${name} [unverified]` : name);

/** A named and frozen state of the specification. It is a draft until it has an approval. */
export interface Baseline {
  name: string;
  author: string;
  /** ISO 8601, UTC. */
  at: string;
  /** Its author's words for the revision history. */
  summary: string | null;
  /** The number of the last decision in it. */
  revision: number;
  /** How many requirements it has, and how many differ from the baseline before it. In the first, all are added. */
  counts: { requirements: number; added: number; changed: number; retired: number };
  unsettled: Unsettled;
  /** Oldest first. They are the only part of a baseline that can change. */
  approvals: Approval[];
}

/** An unverified approval does not count, since anyone can write any name into a packed project. */
export const isApproved = ({ approvals }: Baseline): boolean => approvals.some(({ unverified }) => !unverified);

export function approvalStatus(baseline: Baseline): string {
  if (isApproved(baseline)) return "Approved";
  return baseline.approvals.length > 0 ? "Approval unverified" : "Awaiting approval";
}

/** A baseline as the project keeps it. Its approvals are decisions. */
export interface StoredBaseline extends Omit<Baseline, "approvals"> {
  /** The specification as it was, packed so that opening a project does not have to read it. */
  frozen: string;
}
