import type { DecisionRequest, Row } from "../../src/server/api.js";
import type { DecisionBatch } from "./outbox.js";

/** What the screen assumes of a decision until the server's own account arrives. */
function expectedChange(request: DecisionRequest): Partial<Row> {
  switch (request.kind) {
    case "accept":
      return { status: "accepted", ...(request.text && { text: request.text }) };
    case "edit":
      return request.text ? { text: request.text } : {};
    case "reject":
      return { status: "rejected" };
    case "defer":
      return { status: "deferred", section: "deferred" };
    case "reopen":
      return { status: "open", requirement: null };
    case "duplicate-of":
      return { status: "duplicate", related: request.other };
    case "confirm":
      return { stale: false };
    default:
      return {};
  }
}

/** The rows as they will be once the parcels have been saved. */
export function withOptimisticUpdates(rows: Row[], parcels: DecisionBatch[]): Row[] {
  const undone = new Set(parcels.map(({ undoes }) => undoes));
  const patches = new Map<string, Partial<Row>>();
  for (const { requests, restores = [] } of parcels.filter(({ batch }) => !undone.has(batch))) {
    for (const row of restores) patches.set(row.id, row);
    for (const request of requests) {
      if ("candidate" in request)
        patches.set(request.candidate, { ...patches.get(request.candidate), ...expectedChange(request) });
    }
  }
  if (patches.size === 0) return rows;
  return rows.map((row) => (patches.has(row.id) ? { ...row, ...patches.get(row.id) } : row));
}

/**
 * Whether the analyst has given the candidate a wording that the screen may not show yet.
 * A merge does not count: which wording survives it must be seen before it is accepted.
 */
export const mayReword = (parcels: DecisionBatch[], id: string): boolean =>
  parcels.some(({ requests }) =>
    requests.some(
      (request) =>
        request.kind === "parameter" ||
        request.kind === "undo" ||
        (request.kind !== "merge" && "candidate" in request && request.candidate === id),
    ),
  );
