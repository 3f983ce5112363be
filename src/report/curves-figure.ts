import { unique } from "../domain/collections.js";
import { type Depth, depthsAlong, type OperatingPoint, operatingPoint } from "../evaluation/depths.js";
import type { Evaluation } from "../evaluation/evaluation.js";
import { type Axis, frame, numberAxis } from "./axes.js";
import { methodPen, OUT_OF_REACH, REFERENCE_PENS, SYMBOLS } from "./pens.js";
import { area, drawing, INK, line, type Markup, type Pen, type Point, text } from "./svg.js";
import { decimal, FITTED_MARK, fName, marked } from "./wording.js";

const SIDE = 264;
const PITCH = 348;
const [LEFT, TOP] = [52, 32];
/** More depths than this cannot be told apart on the page. */
const RESOLUTION = 400;

interface Contour {
  level: number;
  /** Ends at the edge where its label goes. */
  points: Point[];
}

interface Panel {
  title: string;
  x: Axis;
  y: Axis;
  locate(point: OperatingPoint, k: number): Point;
  benchmark: "apBenchmark" | "aucBenchmark";
  contours: Contour[];
  /** Corners that close the regions beyond the best and the worst ranking. */
  beyond: Partial<Record<"best" | "worst", Point[]>>;
}

const steps = (count: number): number[] => Array.from({ length: count + 1 }, (_, step) => step / count);

function fContour(level: number, { beta }: Evaluation): Contour {
  const weight = beta * beta;
  const least = (level * weight) / (1 + weight - level);
  const recalls = steps(40).map((step) => least + (1 - least) * step ** 3);
  return {
    level,
    points: recalls.map((recall) => [recall, (level * recall) / ((1 + weight) * recall - level * weight)]),
  };
}

function youdenContour(level: number, { youdenWeight: w }: Evaluation): Contour {
  const recallAt = (fallout: number): number => ((level + 1) / 2 - (1 - w) * (1 - fallout)) / w;
  const inside = steps(200).filter((fallout) => recallAt(fallout) >= 0 && recallAt(fallout) <= 1);
  return { level, points: [...inside.slice(0, 1), ...inside.slice(-1)].map((fallout) => [fallout, recallAt(fallout)]) };
}

function panelsOf(evaluation: Evaluation): Panel[] {
  const { candidates } = evaluation;
  const f = fName(evaluation);
  const share = (title: string): Axis => numberAxis(0, 1.02, { title });
  const [origin, ceiling]: [Point, Point] = [
    [0, 0],
    [0, 1.02],
  ];
  return [
    {
      title: `(a) ${f} by depth`,
      x: numberAxis(0, candidates, { title: "Candidates read, k", finest: 1 }),
      y: share(f),
      locate: ({ f2 }, k) => [k, f2],
      benchmark: "apBenchmark",
      contours: [],
      beyond: { best: [[candidates, 1.02], ceiling, origin], worst: [[candidates, 0], origin] },
    },
    {
      title: `(b) Precision–recall, with ${f} contours`,
      x: share("Recall"),
      y: share("Precision"),
      locate: ({ recall, precision }) => [recall, precision],
      benchmark: "apBenchmark",
      contours: [0.2, 0.4, 0.6, 0.8, 0.9].map((level) => fContour(level, evaluation)),
      beyond: { worst: [[1, 0], origin] },
    },
    {
      title: "(c) ROC, with Jw contours",
      x: share("Fall-out"),
      y: share("Recall"),
      locate: ({ fallout, recall }) => [fallout, recall],
      benchmark: "aucBenchmark",
      contours: [-0.6, -0.3, 0, 0.3, 0.6].map((level) => youdenContour(level, evaluation)),
      beyond: {},
    },
  ];
}

function contourParts({ level, points }: Contour, place: (point: Point) => Point): Markup[] {
  const end = points.at(-1);
  if (!end) return [];
  const [x, y] = place(end);
  const label: Point = end[0] > 0.99 ? [x + 14, y] : [x, y - 7];
  return [
    line(points.map(place), { colour: "#d0d0d0", width: 0.6 }),
    text(label, decimal(level, 1), { size: 10, colour: "#666" }),
  ];
}

function panelParts(evaluation: Evaluation, panel: Panel, column: number): Markup[] {
  const { candidates, valid, series, methods, kM, kR } = evaluation;
  const left = LEFT + column * PITCH;
  const { place, axes } = frame([left, TOP], [SIDE, SIDE], panel.x, panel.y);
  const classes = { valid, hallucinated: candidates - valid };
  const at = (corners: Depth[], ks: number[]): Point[] =>
    depthsAlong(corners, ks).map((depth) => place(panel.locate(operatingPoint(depth, classes, evaluation), depth.k)));
  const spaced = steps(RESOLUTION).map((step) => Math.round(step * candidates));
  const peaks = Object.values(methods).flatMap(({ maxF2At, maxJwAt }) => [maxF2At, maxJwAt]);
  const ks = unique([1, kR, classes.hallucinated, ...peaks, ...spaced])
    .filter((k) => k > 0)
    .sort((a, b) => a - b);
  const curve = (corners: Depth[], pen: Pen): Markup => line(at(corners, ks), pen);
  const ranked = Object.entries(methods).map(([name, result], order) => ({
    corners: series.methods[name] ?? [],
    pen: methodPen(order),
    marks: { bestJ: result.maxJwAt, bestF: result.maxF2At, kM, kR },
  }));
  return [
    ...(["best", "worst"] as const).flatMap((bound) => {
      const closing = panel.beyond[bound];
      return closing ? [area([...at(series.references[bound], ks), ...closing.map(place)], OUT_OF_REACH)] : [];
    }),
    ...panel.contours.flatMap((contour) => contourParts(contour, place)),
    curve(series.references[panel.benchmark], REFERENCE_PENS.benchmark),
    curve(series.references.patternOracle, REFERENCE_PENS.oracle),
    curve(series.references.random, REFERENCE_PENS.random),
    ...axes,
    ...ranked.map(({ corners, pen }) => curve(corners, pen)),
    ...Object.values(evaluation.runs).map((run) => SYMBOLS.run(place(panel.locate(run, run.size)))),
    ...Object.values(evaluation.configurations).map((mean) =>
      SYMBOLS.configuration(place(panel.locate(mean, mean.size))),
    ),
    ...(["bestJ", "bestF", "kM", "kR"] as const).flatMap((mark) =>
      ranked.flatMap(({ corners, pen, marks }) =>
        at(corners, [marks[mark]]).map((point) => SYMBOLS[mark](point, pen.colour)),
      ),
    ),
    text([left - 40, 12], panel.title, { anchor: "start", bold: true }),
  ];
}

type Key = [label: string, sample: (at: Point) => Markup];

/** A column each for the methods, the references, the marks and the points. */
function legendOf(evaluation: Evaluation): Key[][] {
  const stroke =
    (pen: Pen) =>
    ([x, y]: Point) =>
      line(
        [
          [x - 17, y],
          [x + 17, y],
        ],
        pen,
      );
  const inked = (mark: keyof typeof SYMBOLS) => (at: Point) => SYMBOLS[mark](at, INK);
  return [
    Object.keys(evaluation.methods).map((name, order) => [marked(evaluation, name), stroke(methodPen(order))]),
    [
      [`pattern oracle${FITTED_MARK}`, stroke(REFERENCE_PENS.oracle)],
      [`linear benchmark${FITTED_MARK}`, stroke(REFERENCE_PENS.benchmark)],
      ["random", stroke(REFERENCE_PENS.random)],
      ["beyond any ranking", stroke({ colour: OUT_OF_REACH, width: 12 })],
    ],
    [
      [`best ${fName(evaluation)}`, inked("bestF")],
      ["best Jw", inked("bestJ")],
      [`kM = ${evaluation.kM}`, inked("kM")],
      [`kR = ${evaluation.kR}`, inked("kR")],
    ],
    [
      ["single run", inked("run")],
      ["configuration", inked("configuration")],
      ["fitted on the labels scored", (at) => text(at, FITTED_MARK)],
    ],
  ];
}

/** F against depth, precision–recall and ROC, side by side. */
export function curvesFigure(evaluation: Evaluation): string {
  const ROW = 19;
  const legend = legendOf(evaluation);
  const top = TOP + SIDE + 66;
  const keys = legend.flatMap((column, across) =>
    column.flatMap(([label, sample], down) => {
      const [x, y] = [130 + across * 215, top + down * ROW];
      return [sample([x, y]), text([x + 24, y], label, { anchor: "start" })];
    }),
  );
  const panels = panelsOf(evaluation).flatMap((panel, column) => panelParts(evaluation, panel, column));
  const height = top + ROW * Math.max(...legend.map((column) => column.length));
  return drawing([3 * PITCH + 8, height], "F-score by depth, precision–recall and ROC curves", [...panels, ...keys]);
}
