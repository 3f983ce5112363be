import type { Evaluation } from "../../evaluation/evaluation.js";
import { agreement, nextRun, robustness } from "../../report/further-tables.js";
import { globalMetrics, operatingPoints, pairedDifferences, type ReportTable } from "../../report/tables.js";
import { overview } from "../../report/wording.js";
import { bold, dim, type OutputLine, table, wrapped } from "../output.js";

function tableView({ title, header, rows, footnote }: ReportTable): OutputLine[] {
  if (rows.length === 0) return [];
  // Headings stay out of the alignment, so that a long one does not widen the first column.
  const lines = table(
    header,
    rows.map((row) => (row.length === 1 ? [] : row)),
  );
  for (const [at, [heading, ...cells]] of rows.entries())
    if (heading && cells.length === 0) lines[at + 1] = bold(heading);
  return ["", bold(title.toUpperCase()), ...lines, ...wrapped(footnote).map(dim)];
}

export function evaluationView(evaluation: Evaluation): OutputLine[] {
  const tables = [operatingPoints, globalMetrics, pairedDifferences, robustness, agreement, nextRun];
  return [
    ...wrapped(overview(evaluation)),
    ...evaluation.notes.flatMap((note) => wrapped(`Note: ${note}`)),
    ...tables.flatMap((tableOf) => tableView(tableOf(evaluation))),
  ];
}
