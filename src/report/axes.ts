import { INK, line, type Markup, type Point, text } from "./svg.js";
import { decimal } from "./wording.js";

export interface Axis {
  from: number;
  to: number;
  ticks: { value: number; label: string }[];
  title?: string;
  /** For tick labels that are too long to stand side by side. */
  slanted?: boolean;
}

interface Frame {
  /** From data to the page. */
  place(point: Point): Point;
  axes: Markup[];
}

const RULE = { colour: INK, width: 0.9 };
const TICK = 4;

/** Ticks at multiples of 1, 2 or 5 times a power of ten, no closer than `finest`. */
export function numberAxis(
  from: number,
  to: number,
  { title, finest = 0.01 }: { title?: string; finest?: number } = {},
): Axis {
  const rough = Math.max((to - from) / 6, finest);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  const digits = Math.max(0, -Math.floor(Math.log10(step)));
  const ticks: Axis["ticks"] = [];
  for (let count = Math.ceil(from / step - 1e-9); count * step <= to + 1e-9; count++) {
    ticks.push({ value: count * step, label: decimal(count * step, digits) });
  }
  return { from, to, ticks, title };
}

export function frame([left, top]: Point, [width, height]: Point, x: Axis, y: Axis): Frame {
  const [right, bottom] = [left + width, top + height];
  const across = (value: number): number => left + (width * (value - x.from)) / (x.to - x.from);
  const down = (value: number): number => bottom - (height * (value - y.from)) / (y.to - y.from);
  const segment = (from: Point, to: Point): Markup => line([from, to], RULE);
  const xTicks = x.ticks.flatMap(({ value, label }) => [
    segment([across(value), bottom], [across(value), bottom + TICK]),
    text([across(value), bottom + 14], label, x.slanted ? { size: 12, anchor: "end", turn: -40 } : { size: 12 }),
  ]);
  const yTicks = y.ticks.flatMap(({ value, label }) => [
    segment([left - TICK, down(value)], [left, down(value)]),
    text([left - 7, down(value)], label, { size: 12, anchor: "end" }),
  ]);
  const widest = Math.max(...y.ticks.map(({ label }) => label.length), 0);
  return {
    place: ([xValue, yValue]) => [across(xValue), down(yValue)],
    axes: [
      segment([left, top], [left, bottom]),
      segment([left, bottom], [right, bottom]),
      ...xTicks,
      ...yTicks,
      ...(x.title ? [text([left + width / 2, bottom + 34], x.title)] : []),
      ...(y.title ? [text([left - 20 - 6 * widest, top + height / 2], y.title, { turn: -90 })] : []),
    ],
  };
}
