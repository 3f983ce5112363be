import type { Priority } from "../domain/candidate.js";
import type { Requirement, Specification } from "../domain/specification.js";
import { clip, joined, oneLine } from "../text/plain-text.js";
import {
  REQUIREMENT_FIELDS,
  type RequirementField,
  type RequirementRecord,
  recorderFor,
  tracedId,
} from "./requirement-record.js";

/** Jira's limits on a one-line and a many-line field, less one for the apostrophe that guards against a formula. */
export const LINE_LIMIT = 254;
export const TEXT_LIMIT = 32_766;

export const JIRA_PRIORITIES: Record<Priority, string> = {
  critical: "Highest",
  high: "High",
  medium: "Medium",
  low: "Low",
};

/** Macros, links, images and tables anywhere; emphasis and lists where a word starts. */
const WIKI_MARKUP = /[{}[\]|!]|(?<![\p{L}\p{N}&])[-+*_^~#]|\?(?=\?)/gu;

/** Jira reads a description as wiki markup, in which a backslash cannot escape itself. */
export const wikiText = (text: string): string =>
  text
    .replaceAll("\\", "&#92;")
    .replace(WIKI_MARKUP, "\\$&")
    .replace(/^([ \t]*(?:h[1-6]|bq))\./gm, "$1&#46;");

/** What someone needs to do the work. Its sources and history are in the specification. */
const ISSUE_FIELDS: RequirementField[] = [
  "title",
  "text",
  "stale",
  "blanks",
  "inherited_from",
  "rationale",
  "verification",
  "priority",
  "owner",
  "controls",
  "notes",
];

const LABELS = new Map(REQUIREMENT_FIELDS.map(({ name, label }) => [name, label]));

function descriptionOf(record: RequirementRecord): string {
  const lines = ISSUE_FIELDS.filter((name) => record[name]).map(
    (name) => `*${LABELS.get(name)}:* ${wikiText(record[name])}`,
  );
  return clip(lines.join("\n"), TEXT_LIMIT);
}

const labelsOf = ({ controls, stale, blanks }: Requirement): string[] =>
  ["security-requirement", stale.length > 0 && "stale", blanks.length > 0 && "value-to-set", ...controls]
    .filter((label) => label !== false)
    .map((label) => clip(label.replace(/\s+/g, "_"), LINE_LIMIT));

export interface JiraIssue {
  summary: string;
  priority: string;
  description: string;
  labels: string[];
}

/** The owner is in the description and not the assignee, which would have to be a Jira account. */
export function issueWriter(specification: Specification): (requirement: Requirement) => JiraIssue {
  const recordOf = recorderFor(specification);
  return (requirement) => ({
    summary: clip(oneLine(joined([tracedId(requirement), requirement.title || requirement.text], ": ")), LINE_LIMIT),
    priority: requirement.priority ? JIRA_PRIORITIES[requirement.priority] : "",
    description: descriptionOf(recordOf(requirement)),
    labels: labelsOf(requirement),
  });
}
