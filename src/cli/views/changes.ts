import type { PendingChange, PendingChanges } from "../../app/change/pending.js";
import { formatList, plural } from "../../domain/wording.js";
import { bold, dim, type OutputLine, wrapped } from "../output.js";

function itemView({ candidate, requirement, text, changes, proposal }: PendingChange): OutputLine[] {
  const verdict = proposal ? `proposed: ${proposal.action}` : "stale";
  const details = proposal
    ? [
        proposal.contradiction && `Contradiction: ${proposal.contradiction}`,
        proposal.text && `New wording: ${proposal.text}`,
        ...proposal.details.map(({ field, after }) => `New ${field}: ${after}`),
        `Why: ${proposal.reason}`,
      ]
    : changes.map(({ summary }) => summary);
  return [
    "",
    bold(`${requirement ?? `${candidate} (not yet read)`}  ${verdict}`),
    ...wrapped(text, 2),
    ...details.flatMap((detail) => (detail ? wrapped(detail, 4) : [])),
  ];
}

export function changesView({ unassessed, undrafted, summary, items, newCandidates }: PendingChanges): OutputLine[] {
  const notices = [
    unassessed && 'The description has changed. "reqfuse run" finds the requirements that are affected.',
    undrafted && 'The change needs new requirements, which are not drafted yet. "reqfuse run" drafts them.',
    newCandidates.length > 0 &&
      `${plural(newCandidates.length, "new candidate")} to read: ${formatList(newCandidates)}.`,
  ].filter((notice) => notice !== false);
  if (items.length === 0) return notices.length > 0 ? notices : ["No changes to review."];
  return [
    ...(summary && !unassessed ? wrapped(summary) : []),
    ...notices,
    ...items.flatMap(itemView),
    "",
    ...(items.some(({ proposal }) => proposal)
      ? [dim('"reqfuse changes --apply ID..." applies proposals. "--apply all" applies all but the contradictions.')]
      : []),
    dim('"reqfuse decide ID confirm" keeps a requirement as it is.'),
  ];
}
