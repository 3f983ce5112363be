import { join } from "node:path";
import type { Evaluation } from "../../evaluation/evaluation.js";
import { renderDepths } from "../../report/depths-table.js";
import { renderFigures, renderReport } from "../../report/report.js";
import { writeOutputs } from "../write-outputs.js";

export interface EvaluationFiles {
  /** The HTML page. */
  report?: string;
  /** A folder for the SVG figures. */
  figures?: string;
  /** CSV of the metrics at every depth. */
  depths?: string;
}

/** Writes the files that are asked for, and returns their paths. */
export async function writeEvaluation(
  evaluation: Evaluation,
  { report, figures, depths }: EvaluationFiles,
  surroundings: { folder: string; inputs: string[] },
): Promise<string[]> {
  const files = new Map<string, string>();
  if (report) files.set(report, renderReport(evaluation));
  if (depths) files.set(depths, renderDepths(evaluation));
  if (figures) {
    for (const [name, svg] of Object.entries(renderFigures(evaluation))) files.set(join(figures, `${name}.svg`), svg);
  }
  await writeOutputs(files, surroundings);
  return [...files.keys()];
}
