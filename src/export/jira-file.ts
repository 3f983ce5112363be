import type { RetiredRequirement, Specification } from "../domain/specification.js";
import type { LinkedIssue } from "../domain/tracker-issue.js";
import { csvText } from "../files/csv-text.js";
import { clip, oneLine } from "../text/plain-text.js";
import { issueWriter, type JiraIssue, LINE_LIMIT, TEXT_LIMIT, wikiText } from "./jira.js";
import { externalIdOf, type Filed, fingerprintOf, isRetired, trackingCodeOf } from "./jira-tracking.js";

/** What Jira is known to have. */
export interface Tracker {
  /** By requirement id. */
  issues: ReadonlyMap<string, LinkedIssue>;
  /** Also write the issues that are up to date. */
  all?: boolean;
}

/** It sets no status, since each workflow has its own, and work may have to be taken out again. */
const retiredIssue = ({ id, title, text, reason }: RetiredRequirement): JiraIssue => ({
  summary: oneLine(`${id} (retired): ${title || text}`),
  priority: "",
  description: `*Retired:* ${wikiText(reason)}\n*Last wording:* ${wikiText(text)}`,
  labels: ["security-requirement", "retired"],
});

const endingIn = (end: string, text: string, limit: number): string => clip(text, limit - end.length) + end;

/** An issue as it is filed. The version in its summary shows a rewording even in an export that has no descriptions. */
export function filedIssueWriter(specification: Specification): (requirement: Filed) => JiraIssue {
  const issueFor = issueWriter(specification);
  return (requirement) => {
    const issue = isRetired(requirement) ? retiredIssue(requirement) : issueFor(requirement);
    const version = isRetired(requirement) ? 1 : requirement.versions.length;
    const code = `\n*Tracking code:* ${trackingCodeOf(specification.project, requirement)}`;
    return {
      ...issue,
      summary: endingIn(version > 1 ? ` (v${version})` : "", issue.summary, LINE_LIMIT),
      description: endingIn(code, issue.description, TEXT_LIMIT),
    };
  };
}

/**
 * A row for each requirement that is new or changed. The importer updates the issue whose key a row has, and creates
 * the others. It skips a row whose `Issue Id` it has imported before, so only a row with no key has one.
 */
export function writeJira(specification: Specification, { issues, all }: Tracker = { issues: new Map() }): string {
  const issueFor = filedIssueWriter(specification);
  const rows = [...specification.requirements, ...specification.retired.filter(({ id }) => issues.has(id))]
    .filter((requirement) => all || issues.get(requirement.id)?.fingerprint !== fingerprintOf(requirement))
    .map((requirement) => ({
      ...issueFor(requirement),
      externalId: externalIdOf(specification.project, requirement),
      linked: issues.get(requirement.id),
    }));
  const keyColumn = (cell = ""): string[] => (issues.size > 0 ? [cell] : []);
  // The importer takes several labels as several columns of the same name.
  const slots = Array.from({ length: rows.reduce((most, { labels }) => Math.max(most, labels.length), 1) });
  return csvText([
    [
      "Summary",
      "Issue Type",
      "Priority",
      "Description",
      "Issue Id",
      ...keyColumn("Issue Key"),
      ...slots.map(() => "Labels"),
    ],
    ...rows.map(({ summary, priority, description, labels, externalId, linked }) => [
      summary,
      linked?.type ?? "Task",
      priority,
      description,
      linked ? "" : externalId,
      ...keyColumn(linked?.key),
      ...slots.map((_, slot) => labels[slot] ?? ""),
    ]),
  ]);
}
