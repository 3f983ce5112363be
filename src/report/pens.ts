import { area, dot, INK, type Markup, type Pen, type Point } from "./svg.js";

/** Okabe and Ito's colours. Each has a dash of its own too, so that nothing is lost in grey. */
const METHOD_PENS: Pen[] = [
  { colour: INK, width: 1.8 },
  { colour: "#0072b2", width: 2, dash: "7 3" },
  { colour: "#d55e00", width: 2, dash: "2 2.2" },
  { colour: "#009e73", width: 1.8, dash: "9 2.5 2 2.5" },
  { colour: "#cc79a7", width: 2, dash: "14 4" },
  { colour: "#e69f00", width: 2, dash: "8 2 2 2 2 2" },
];

export const methodPen = (place: number): Pen => METHOD_PENS[place % METHOD_PENS.length] ?? { colour: INK, width: 2 };

export const REFERENCE_PENS = {
  oracle: { colour: "#777", width: 0.9 },
  benchmark: { colour: "#c4c4c4", width: 4 },
  random: { colour: "#777", width: 0.9, dash: "4 4" },
} satisfies Record<string, Pen>;

export const OUT_OF_REACH = "#eee";

/** A regular polygon with a corner at the given bearing. */
const polygon =
  (corners: number, radius: number, bearing: number, hollow = false) =>
  ([x, y]: Point, colour: string): Markup => {
    const points = Array.from({ length: corners }, (_, corner): Point => {
      const angle = 2 * Math.PI * (bearing / 360 + corner / corners);
      return [x + radius * Math.sin(angle), y - radius * Math.cos(angle)];
    });
    return hollow ? area(points, "#fff", colour) : area(points, colour, "#fff");
  };

export const SYMBOLS = {
  bestF: polygon(4, 5.2, 0),
  bestJ: polygon(4, 7, 45, true),
  kM: polygon(3, 6.2, 0),
  kR: polygon(3, 6.2, 180),
  run: (at: Point): Markup => dot(at, 2, "none", "#777"),
  configuration: (at: Point): Markup => dot(at, 3.2, "#444", "#fff"),
};
