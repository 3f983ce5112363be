import type { Priority } from "../domain/candidate.js";
import type { Requirement, Specification } from "../domain/specification.js";
import { csvText } from "../files/csv-text.js";
import { clip, joined, oneLine } from "../text/plain-text.js";
import { REQUIREMENT_FIELDS, type RequirementRecord, recorderFor, tracedId } from "./requirement-record.js";

/** Jira's limits on a one-line and a many-line field, less one for the apostrophe that guards against a formula. */
const LINE_LIMIT = 254;
const TEXT_LIMIT = 32_766;

const JIRA_PRIORITIES: Record<Priority, string> = { critical: "Highest", high: "High", medium: "Medium", low: "Low" };

/** Macros, links, images and tables anywhere; emphasis and lists where a word starts. */
const WIKI_MARKUP = /[{}[\]|!]|(?<![\p{L}\p{N}&])[-+*_^~#]|\?(?=\?)/gu;

/** Jira reads a description as wiki markup, in which a backslash cannot escape itself. */
const wikiText = (text: string): string =>
  text
    .replaceAll("\\", "&#92;")
    .replace(WIKI_MARKUP, "\\$&")
    .replace(/^([ \t]*(?:h[1-6]|bq))\./gm, "$1&#46;");

function descriptionOf(record: RequirementRecord): string {
  const fields = REQUIREMENT_FIELDS.filter(({ name }) => record[name] && name !== "id");
  // Passages go last, because they are the first thing that can be spared if the text must be cut.
  const ordered = fields.toSorted((a, b) => Number(a.name === "passages") - Number(b.name === "passages"));
  return clip(ordered.map(({ name, label }) => `*${label}:* ${wikiText(record[name])}`).join("\n"), TEXT_LIMIT);
}

const labelsOf = ({ controls, stale, blanks }: Requirement): string[] =>
  ["security-requirement", stale.length > 0 && "stale", blanks.length > 0 && "value-to-set", ...controls]
    .filter((label) => label !== false)
    .map((label) => clip(label.replace(/\s+/g, "_"), LINE_LIMIT));

/** The owner is in the description and not the assignee, which would have to be a Jira account. */
export function writeJira(specification: Specification): string {
  const recordOf = recorderFor(specification);
  const issues = specification.requirements.map((requirement) => ({
    summary: clip(oneLine(joined([tracedId(requirement), requirement.title || requirement.text], ": ")), LINE_LIMIT),
    priority: requirement.priority ? JIRA_PRIORITIES[requirement.priority] : "",
    description: descriptionOf(recordOf(requirement)),
    labels: labelsOf(requirement),
  }));
  // The importer takes several labels as several columns of the same name.
  const slots = Array.from({ length: issues.reduce((most, { labels }) => Math.max(most, labels.length), 1) });
  return csvText([
    ["Summary", "Issue Type", "Priority", "Description", ...slots.map(() => "Labels")],
    ...issues.map(({ summary, priority, description, labels }) => [
      summary,
      "Task",
      priority,
      description,
      ...slots.map((_, slot) => labels[slot] ?? ""),
    ]),
  ]);
}
