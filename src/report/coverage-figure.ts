import type { Evaluation } from "../evaluation/evaluation.js";
import { frame, numberAxis } from "./axes.js";
import { REFERENCE_PENS } from "./pens.js";
import { dot, drawing, INK, line, text } from "./svg.js";

/** Valid candidates found against the number of runs, under the estimated total. */
export function coverageFigure({ discovery: { coverage, found, estimatedTotal } }: Evaluation): string {
  const x = numberAxis(0, coverage.length, { title: "Runs, drawn at random", finest: 1 });
  const y = numberAxis(0, 1.12 * Math.max(estimatedTotal ?? found, 1), { title: "Valid candidates found", finest: 1 });
  const { place, axes } = frame([70, 10], [420, 220], x, y);
  const points = [0, ...coverage].map((count, runs) => place([runs, count]));
  const total = (level: number) => {
    const [left, height] = place([0, level]);
    return [
      line([[left, height], place([x.to, level])], REFERENCE_PENS.random),
      text([left + 8, height - 10], `Chao2 estimate of the total: ${Math.round(level)}`, { anchor: "start", size: 12 }),
    ];
  };
  return drawing([510, 276], "Valid candidates found, by number of runs", [
    ...axes,
    ...(estimatedTotal === null ? [] : total(estimatedTotal)),
    line(points, { colour: INK, width: 1.5 }),
    ...points.slice(1).map((at) => dot(at, 2.5, INK)),
  ]);
}
