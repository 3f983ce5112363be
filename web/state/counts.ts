import type { Row, Status } from "../../src/server/api.js";

export interface Counts {
  /** Variants are counted apart: accepting makes them, and the open count would otherwise rise as one reads. */
  counts: Record<Status | "variant", number>;
  accepted: Row[];
  /** What a redraft has left to look at. */
  changed: { stale: number; new: number };
}

export function countRows(rows: Row[]): Counts {
  const counts = { accepted: 0, rejected: 0, duplicate: 0, "risk-accepted": 0, deferred: 0, open: 0, variant: 0 };
  const accepted: Row[] = [];
  const changed = { stale: 0, new: 0 };
  for (const row of rows) {
    if (row.stale) changed.stale++;
    if (row.isNew && row.status === "open") changed.new++;
    if (row.status === "accepted") accepted.push(row);
    if (row.status !== "open") counts[row.status]++;
    else if (row.section === "variant") counts.variant++;
    else counts.open++;
  }
  return { counts, accepted, changed };
}
