import { join, resolve } from "node:path";
import { ReqfuseError } from "../../domain/errors.js";
import type { Evaluation } from "../../evaluation/evaluation.js";
import { writeWhole } from "../../files/write-whole.js";
import { renderDepths } from "../../report/depths-table.js";
import { renderFigures, renderReport } from "../../report/report.js";

export interface EvaluationFiles {
  /** The HTML page. */
  report?: string;
  /** A folder for the SVG figures. */
  figures?: string;
  /** CSV of the metrics at every depth. */
  depths?: string;
}

/** Writes the files that are asked for, and returns their paths. It replaces none of `inputs`. */
export function writeEvaluation(
  evaluation: Evaluation,
  { report, figures, depths }: EvaluationFiles,
  inputs: string[],
): string[] {
  const files = new Map<string, string>();
  if (report) files.set(report, renderReport(evaluation));
  if (depths) files.set(depths, renderDepths(evaluation));
  if (figures) {
    for (const [name, svg] of Object.entries(renderFigures(evaluation))) files.set(join(figures, `${name}.svg`), svg);
  }
  const source = inputs.find((input) => [...files.keys()].some((path) => resolve(path) === resolve(input)));
  if (source) throw new ReqfuseError(`${source} is what this evaluation was made from. Write to another file.`);
  for (const [path, content] of files) writeWhole(path, content);
  return [...files.keys()];
}
