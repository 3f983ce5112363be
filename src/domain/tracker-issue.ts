/** A requirement's issue in Jira, as the last import or a person reported it. */
export interface TrackerIssue {
  /** Such as SEC-12. */
  key: string;
  /** In the words of the team's own workflow. */
  status: string | null;
  resolution: string | null;
}

/** With what it takes to recognise the issue again, and to update it. */
export interface LinkedIssue extends TrackerIssue {
  /** Jira's number for it, which outlives a move to another project. */
  id: string | null;
  type: string | null;
  summary: string | null;
  /** Of the state of the requirement that it describes. Null if that is not known, and the next export updates it. */
  fingerprint: string | null;
}

export const ISSUE_KEY = /^[A-Z][A-Z\d_]*-\d+$/;

export const issueText = ({ key, status, resolution }: TrackerIssue): string =>
  status ? `${key}: ${status}${resolution && resolution !== status ? ` (${resolution})` : ""}` : key;
