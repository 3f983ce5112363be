import { BEST_CONFIGURATION, differences, spreadOf } from "../evaluation/bootstrap.js";
import { METRICS, type Metric, NOISE } from "../evaluation/depths.js";
import type { Evaluation } from "../evaluation/evaluation.js";
import { uniform } from "../fusion/uniform.js";
import { mean, sum, variance } from "../stats/descriptive.js";
import { normalDensity } from "../stats/normal.js";
import { type Axis, frame, numberAxis } from "./axes.js";
import { area, dot, drawing, INK, line, type Markup, type Point, text } from "./svg.js";
import { decimal, metricNames } from "./wording.js";

const [LEFT, TOP] = [74, 30];
const [WIDTH, PITCH] = [192, 246];
const [SLOPES, LANE, GAP] = [200, 120, 22];
/** More lines than this only blacken the slope graph. */
const SLOPES_DRAWN = 200;
/** Enough to shape a violin. */
const DENSITY_SAMPLE = 2000;

function extentOf(samples: Float64Array[]): Point {
  const low = Math.min(...samples.map((values) => values.reduce((a, b) => Math.min(a, b))));
  const high = Math.max(...samples.map((values) => values.reduce((a, b) => Math.max(a, b))));
  const margin = Math.max(0.06 * (high - low), 0.01);
  return [low - margin, high + margin];
}

/** A Gaussian kernel density with Silverman's bandwidth, cut at the extremes, as the right half of a violin. */
function halfViolin(gains: Float64Array, x: number): Point[] {
  const HEIGHTS = 48;
  const sample = gains.slice(0, DENSITY_SAMPLE).sort();
  const bandwidth = 1.06 * Math.sqrt(variance(sample)) * sample.length ** -0.2;
  if (bandwidth < NOISE) return [];
  const [low = 0, high = 0] = [sample[0], sample.at(-1)];
  const levels = Array.from({ length: HEIGHTS + 1 }, (_, step) => low + ((high - low) * step) / HEIGHTS);
  const densities = levels.map((level) => sum(sample.map((gain) => normalDensity((level - gain) / bandwidth))));
  const peak = Math.max(...densities);
  return [[x, low], ...levels.map((level, at): Point => [x + (0.45 * (densities[at] ?? 0)) / peak, level]), [x, high]];
}

function slopeGraph(corner: Point, figures: Float64Array[], x: Axis, title?: string): Markup[] {
  const { place, axes } = frame(corner, [WIDTH, SLOPES], x, numberAxis(...extentOf(figures), { title }));
  const through = (values: number[]): Point[] => values.map((value, column) => place([column, value]));
  const replicates = Array.from({ length: Math.min(SLOPES_DRAWN, figures[0]?.length ?? 0) }, (_, replicate) =>
    line(through(figures.map((values) => values[replicate] ?? 0)), { colour: "#555", width: 0.5, opacity: 0.16 }),
  );
  const means = through(figures.map(mean));
  return [
    ...replicates,
    ...axes,
    line(means, { colour: INK, width: 2 }),
    ...means.map((at) => dot(at, 3.6, "#fff", INK)),
  ];
}

/** The difference of each later approach from the one in column `from`. */
function lane(
  corner: Point,
  figures: Float64Array[],
  { from, x, title }: { from: number; x: Axis; title?: string },
): Markup[] {
  const gains = figures.slice(from + 1).map((values) => differences(values, figures[from] ?? values));
  const y = numberAxis(...extentOf([Float64Array.of(0), ...gains]), { title });
  const { place, axes } = frame(corner, [WIDTH, LANE], x, y);
  const violins = gains.flatMap((values, order) => {
    const column = from + 1 + order;
    const { mean, p05, p95 } = spreadOf(values);
    const [across, down] = place([column, mean]);
    return [
      area(halfViolin(values, column).map(place), "#c6dbea", "#7fa9c6"),
      line([place([column, p05]), place([column, p95])], { colour: INK, width: 2 }),
      dot([across, down], 3.6, INK),
      text([across - 9, down], decimal(mean), { size: 10, turn: -90 }),
    ];
  });
  const zero = line([place([x.from, 0]), place([x.to, 0])], { colour: "#555", width: 0.8, dash: "3 3" });
  return [zero, ...violins, dot(place([from, 0]), 3.6, "#fff", INK), ...axes];
}

function columnParts(evaluation: Evaluation, metric: Metric, column: number, lanes: string[]): Markup[] {
  const names = [BEST_CONFIGURATION, ...Object.keys(evaluation.methods)];
  const figures = names.flatMap((name) => evaluation.series.replicates[name]?.[metric] ?? []);
  const left = LEFT + column * PITCH;
  const x = (labelled: boolean): Axis => ({
    from: -0.35,
    to: names.length - 0.45,
    ticks: names.map((name, value) => ({ value, label: labelled ? name : "" })),
    slanted: true,
  });
  const titled = (title: string): string | undefined => (column === 0 ? title : undefined);
  return [
    text([left + WIDTH / 2, 12], metricNames(evaluation)[metric], { bold: true }),
    ...slopeGraph([left, TOP], figures, x(false), titled("Out-of-bag figure")),
    ...lanes.flatMap((name, from) =>
      lane([left, TOP + SLOPES + GAP + from * (LANE + GAP)], figures, {
        from,
        x: x(from === lanes.length - 1),
        title: titled(`Δ from ${name}`),
      }),
    ),
  ];
}

/** Cumming's paired estimation plot of the bootstrap, with a column for each metric. */
export function estimationFigure(evaluation: Evaluation): string {
  const lanes = ["best config.", uniform.name].slice(0, Object.keys(evaluation.methods).length);
  return drawing(
    [LEFT + 3 * PITCH + WIDTH + 12, TOP + SLOPES + lanes.length * (LANE + GAP) + 90],
    "Paired estimation plot of the out-of-bag bootstrap",
    METRICS.flatMap((metric, column) => columnParts(evaluation, metric, column, lanes)),
  );
}
