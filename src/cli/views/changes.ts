import type { PendingChange, PendingChanges } from "../../app/change/pending.js";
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

export function changesView({ unassessed, summary, items }: PendingChanges): OutputLine[] {
  const opening = unassessed
    ? ['The description has changed. "reqfuse run" finds the requirements that are affected.']
    : [];
  if (items.length === 0) return unassessed ? opening : ["No changes to review."];
  return [
    ...opening,
    ...(summary && !unassessed ? wrapped(summary) : []),
    ...items.flatMap(itemView),
    "",
    ...(items.some(({ proposal }) => proposal)
      ? [dim('"reqfuse changes --apply ID..." applies proposals. "--apply all" applies all but the contradictions.')]
      : []),
    dim('"reqfuse decide ID confirm" keeps a requirement as it is.'),
  ];
}
