import type { Status } from "../../domain/candidate.js";
import { unique } from "../../domain/collections.js";
import { formatCount } from "../../domain/wording.js";
import type { QueueItem } from "../../ranking/queue.js";
import { type OutputLine, table } from "../output.js";

const COLUMNS: Status[] = ["accepted", "rejected", "duplicate"];
const ROWS = 10;

/** The decisions made by each tenth of the review. */
export function simulationView(met: QueueItem[]): OutputLine[] {
  const depths = unique(Array.from({ length: ROWS }, (_, row) => Math.ceil(((row + 1) * met.length) / ROWS)));
  const rows = depths.map((depth) => {
    const read = met.slice(0, depth);
    return [depth, ...COLUMNS.map((column) => read.filter(({ status }) => status === column).length)].map(formatCount);
  });
  return table(["read", ...COLUMNS], rows, 0);
}
