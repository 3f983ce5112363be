import type { Row, Status } from "../../src/server/api.js";

export interface Counts {
  /** Variants are counted apart: accepting makes them, and the open count would otherwise rise as one reads. */
  counts: Record<Status | "variant", number>;
  accepted: Row[];
}

export function countRows(rows: Row[]): Counts {
  const counts = { accepted: 0, rejected: 0, duplicate: 0, deferred: 0, open: 0, variant: 0 };
  const accepted: Row[] = [];
  for (const row of rows) {
    if (row.status === "accepted") accepted.push(row);
    if (row.status !== "open") counts[row.status]++;
    else if (row.section === "variant") counts.variant++;
    else counts.open++;
  }
  return { counts, accepted };
}
