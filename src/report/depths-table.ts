import Papa from "papaparse";
import { depthsAlong, operatingPoint } from "../evaluation/depths.js";
import type { Evaluation } from "../evaluation/evaluation.js";

/** CSV with a row for every depth of every method, for plotting elsewhere. */
export function renderDepths(evaluation: Evaluation): string {
  const { candidates, valid, series } = evaluation;
  const classes = { valid, hallucinated: candidates - valid };
  const ks = Array.from({ length: candidates }, (_, read) => read + 1);
  const rows = Object.entries(series.methods).flatMap(([method, corners]) =>
    depthsAlong(corners, ks).map((depth) => ({ method, ...depth, ...operatingPoint(depth, classes, evaluation) })),
  );
  return `${Papa.unparse(rows, { newline: "\n", escapeFormulae: true })}\n`;
}
