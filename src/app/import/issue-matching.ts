import { byId } from "../../domain/collections.js";
import type { Specification } from "../../domain/specification.js";
import { ISSUE_KEY, type LinkedIssue } from "../../domain/tracker-issue.js";
import { JIRA_PRIORITIES, type JiraIssue, wikiText } from "../../export/jira.js";
import { type Filed, fingerprintOf, identityOf, isRetired, trackingCodeIn } from "../../export/jira-tracking.js";
import { oneLine } from "../../text/plain-text.js";
import { type ExportedIssue, requirementIdIn } from "./readers/jira-export.js";

/** The grounds for a match, strongest first. */
export const GROUNDS = ["link", "tracking code", "wording"] as const;

export type Match = { requirement: Filed; ground: (typeof GROUNDS)[number] };

/** `needsAPerson`: it may well be ours, and its requirement would then be filed twice. */
export type Refusal = { reason: string; needsAPerson?: boolean };

/** Finds an issue's requirement, or says why it has none. An id alone is no match, since every project has a REQ-001. */
export function issueMatcher(
  { project, requirements, retired }: Specification,
  links: ReadonlyMap<string, LinkedIssue>,
): (issue: ExportedIssue) => Match | Refusal {
  const all: Filed[] = [...requirements, ...retired];
  const named = byId(all);
  const byIdentity = new Map(all.map((requirement) => [identityOf(project, requirement), requirement]));
  const byKey = new Map(Array.from(links, ([id, { key }]) => [key, named.get(id)]));
  const byJiraId = new Map(Array.from(links, ([id, issue]) => [issue.id, named.get(id)]));

  return (issue) => {
    if (!ISSUE_KEY.test(issue.key)) return { reason: "It has no issue key." };
    const code = trackingCodeIn(issue.description ?? "");
    const coded = code && byIdentity.get(code.identity);
    if (code && !coded)
      return { reason: "It was filed from another reqfuse project, or for an acceptance that was undone." };
    const claimed = coded ?? named.get(requirementIdIn(issue.summary) ?? "");
    const hasMoved =
      claimed && issue.id && byJiraId.get(issue.id) === claimed && (coded || hasWordingOf(issue, claimed));
    const linked = byKey.get(issue.key) ?? (hasMoved ? claimed : undefined);
    if (linked) return { requirement: linked, ground: "link" };
    if (coded) return { requirement: coded, ground: "tracking code" };
    if (!claimed) return { reason: "It names no requirement of this project." };
    if (hasWordingOf(issue, claimed)) return { requirement: claimed, ground: "wording" };
    return {
      reason: `It names ${claimed.id}, but its text matches no version of that requirement. If it is the right issue, link it by hand.`,
      needsAPerson: true,
    };
  };
}

function hasWordingOf({ summary = "", description = "" }: ExportedIssue, requirement: Filed): boolean {
  const said = oneLine(summary.slice(summary.indexOf(": ", summary.indexOf(requirement.id)) + 2)).replace(
    / \(v\d+\)$/,
    "",
  );
  const isSaid = (heading: string): boolean =>
    said === heading || (said.length > 1 && said.endsWith("…") && heading.startsWith(said.slice(0, -1)));
  return [requirement, ...(isRetired(requirement) ? [] : requirement.versions)].some(
    ({ title, text }) => isSaid(oneLine(title || text)) || oneLine(description).includes(oneLine(wikiText(text))),
  );
}

/** Which state of its requirement an issue describes. Without a tracking code, only the summary and the priority tell. */
export function filedFingerprint(
  issue: ExportedIssue,
  { requirement, present, before }: { requirement: Filed; present: JiraIssue; before?: LinkedIssue },
): string | null {
  const code = trackingCodeIn(issue.description ?? "");
  if (code) return code.fingerprint;
  const { summary = "", priority = "" } = issue;
  const isAsBefore = before?.fingerprint && before.summary === summary;
  const hasOtherPriority =
    !isRetired(requirement) &&
    requirement.prioritySetBy !== null &&
    Object.values(JIRA_PRIORITIES).includes(priority) &&
    priority !== present.priority;
  const looksCurrent = oneLine(summary).endsWith(present.summary) && !hasOtherPriority;
  return looksCurrent && !isAsBefore ? fingerprintOf(requirement) : (before?.fingerprint ?? null);
}
