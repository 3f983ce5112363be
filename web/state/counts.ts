import { isUnread, shownStatus } from "../../src/review/candidate.js";
import type { Row, Status } from "../../src/server/api.js";

type CountName = Status | "retired" | "variant" | "set-aside";

/**
 * Those of excluded controls and of earlier versions need no reading. Variants are counted apart too: accepting makes
 * them, and the open count would otherwise rise as one reads.
 */
function countNameOf(row: Row): CountName {
  if (isUnread(row) && (row.section === "excluded" || row.section === "outdated")) return "set-aside";
  return row.status === "open" && row.section === "variant" ? "variant" : shownStatus(row);
}

export interface Counts {
  counts: Record<CountName, number>;
  accepted: Row[];
  /** What a redraft has left to look at. */
  changed: { stale: number; new: number };
}

export function countRows(rows: Row[]): Counts {
  const counts = {
    accepted: 0,
    rejected: 0,
    retired: 0,
    duplicate: 0,
    "risk-accepted": 0,
    deferred: 0,
    open: 0,
    variant: 0,
    "set-aside": 0,
  };
  const accepted: Row[] = [];
  const changed = { stale: 0, new: 0 };
  for (const row of rows) {
    if (row.stale) changed.stale++;
    if (row.isNew && row.status === "open") changed.new++;
    if (row.status === "accepted") accepted.push(row);
    counts[countNameOf(row)]++;
  }
  return { counts, accepted, changed };
}
