import { expectedEffect } from "../../src/review/expected-effect.js";
import type { Row } from "../../src/server/api.js";
import type { DecisionBatch } from "./outbox.js";

/** The rows as they will be once the batches have been saved. */
export function withOptimisticUpdates(rows: Row[], batches: DecisionBatch[]): Row[] {
  const patches = new Map<string, Partial<Row>>();
  for (const { requests, restores = [] } of batches) {
    for (const row of restores) patches.set(row.id, row);
    for (const request of requests) {
      if (!("candidate" in request)) continue;
      const effect = { ...expectedEffect(request), ...(request.kind === "defer" && { section: "deferred" as const }) };
      patches.set(request.candidate, { ...patches.get(request.candidate), ...effect });
    }
  }
  if (patches.size === 0) return rows;
  return rows.map((row) => (patches.has(row.id) ? { ...row, ...patches.get(row.id) } : row));
}

/**
 * Whether the analyst has given the candidate a wording that the screen may not show yet.
 * A merge does not count: which wording survives it must be seen before it is accepted.
 */
export const mayReword = (batches: DecisionBatch[], id: string): boolean =>
  batches.some(({ requests }) =>
    requests.some(
      (request) =>
        request.kind === "parameter" ||
        request.kind === "undo" ||
        request.kind === "redo" ||
        (request.kind !== "merge" && "candidate" in request && request.candidate === id),
    ),
  );
