import type { getResolvedPDFJS } from "unpdf";
import { around, type Box, boxAt, overlap } from "../boxes.js";

type Pdfjs = Awaited<ReturnType<typeof getResolvedPDFJS>>;
type Matrix = number[];

/** Something painted on a page. `order` grows, so the greater lies on top. */
interface Painted extends Box {
  order: number;
  colour: string;
}

export interface Shape extends Painted {
  isFilled: boolean;
  /** Whether it has only level and upright sides. */
  isSquare: boolean;
  corners?: number;
  /** Whether it hides all that lies under it. */
  isOpaque: boolean;
  /** For an image, the name that its pixels are kept under, or the pixels. */
  image?: unknown;
}

/** Its box runs from the baseline up by the font's size. */
export interface Glyph extends Painted {
  text: string;
  isInvisible: boolean;
}

const IDENTITY = [1, 0, 0, 1, 0, 0];
/** How many numbers follow each of pdf.js's path steps: move, line, cubic curve, quadratic curve, close. */
const STEP_LENGTHS = [2, 2, 6, 4, 0];

/** Follows a page's drawing instructions (ISO 32000, 8 and 9), for what its text alone does not tell. */
// biome-ignore lint/suspicious/noExplicitAny: each operator has arguments of its own, and pdf.js types none of them.
export function paintOf(list: { fnArray: number[]; argsArray: any[] }, { OPS, Util }: Pdfjs, page: Box) {
  const shapes: Shape[] = [];
  const glyphs: Glyph[] = [];
  const text = { size: 0, spacing: 0, wordSpacing: 0, stretch: 1, leading: 0, rise: 0, mode: 0 };
  const state = { matrix: IDENTITY, clip: page, colour: "#000000", alpha: 1, isBlended: false, ...text };
  const saved: (typeof state)[] = [];
  let [line, advance, clips, order] = [IDENTITY, 0, false, 0];

  const pointAt = ([a = 1, b = 0, c = 0, d = 1, e = 0, f = 0]: Matrix, x = 0, y = 0): Box =>
    boxAt(a * x + c * y + e, b * x + d * y + f);
  const add = (box: Box, look: Partial<Shape>): void => {
    const shown = overlap(box, state.clip);
    if (shown.x0 > shown.x1 || shown.y0 > shown.y1) return;
    shapes.push({ ...shown, order, colour: state.colour, isFilled: true, isSquare: true, isOpaque: false, ...look });
  };
  const startLine = (matrix: Matrix): void => {
    [line, advance] = [matrix, 0];
  };
  const moveBy = (x: number, y: number): void => startLine(Util.transform(line, [1, 0, 0, 1, x, y]));

  function path(operator: number, steps: ArrayLike<number>): void {
    const outlines: Box[][] = [];
    for (let at = 0; at < steps.length; ) {
      const end = at + 1 + (STEP_LENGTHS[steps[at] ?? 4] ?? 0);
      if (steps[at] === 0) outlines.push([]);
      for (at++; at < end; at += 2) outlines.at(-1)?.push(pointAt(state.matrix, steps[at], steps[at + 1]));
    }
    if (clips) state.clip = overlap(state.clip, around(outlines.flat()));
    clips = false;
    if (operator === OPS.endPath) return;
    const isFilled = operator !== OPS.stroke && operator !== OPS.closeStroke;
    const isStroked = operator !== OPS.fill && operator !== OPS.eoFill;
    for (const points of outlines) {
      const sides = points.map((point, index) => around([point, points.at(index - 1) ?? point]));
      const straight = sides.map(({ x0, y0, x1, y1 }) => Math.min(x1 - x0, y1 - y0) < 0.5);
      const isSquare = points.length <= 5 && straight.every(Boolean);
      const isOpaque = isSquare && outlines.length === 1 && state.alpha === 1 && !state.isBlended;
      if (isFilled || !isSquare) add(around(points), { isFilled, isSquare, isOpaque, corners: points.length });
      if (isStroked && isFilled && !isSquare) add(around(points), { isFilled: false, isSquare });
      if (isStroked && isSquare) for (const side of sides) add(side, { isFilled: false });
    }
  }

  function show(items: (number | { unicode: string; width: number; isSpace: boolean })[]): void {
    const { size, spacing, wordSpacing, stretch, rise, mode, colour, alpha } = state;
    const matrix = Util.transform(state.matrix, line);
    for (const item of items) {
      const start = advance;
      if (typeof item === "number") advance -= (item * size * stretch) / 1000;
      else {
        advance += ((item.width * size) / 1000 + spacing + (item.isSpace ? wordSpacing : 0)) * stretch;
        const { x0, y0, x1, y1 } = around([pointAt(matrix, start, rise), pointAt(matrix, advance, rise + size)]);
        const isInvisible = mode % 4 === 3 || (mode === 0 && alpha === 0);
        // Spreading the box here would take a quarter of a document's time.
        glyphs.push({ x0, y0, x1, y1, order, colour: mode === 0 ? colour : "", text: item.unicode, isInvisible });
      }
    }
  }

  const set = (change: Partial<typeof state>): void => void Object.assign(state, change);
  const save = (): void => void saved.push({ ...state });
  const restore = (): void => set(saved.pop() ?? {});
  const transform = (matrix: Matrix | null): void => set({ matrix: Util.transform(state.matrix, matrix ?? IDENTITY) });
  const image = (source: unknown): void =>
    add(around([0, 1].flatMap((x) => [0, 1].map((y) => pointAt(state.matrix, x, y)))), { image: source, colour: "" });

  for (const [index, operator] of list.fnArray.entries()) {
    const args = list.argsArray[index] ?? [];
    const [first, second] = args;
    order = index;
    if (operator === OPS.save || operator === OPS.paintFormXObjectBegin || operator === OPS.beginGroup) save();
    if (operator === OPS.restore || operator === OPS.paintFormXObjectEnd || operator === OPS.endGroup) restore();
    else if (operator === OPS.paintFormXObjectBegin) transform(first);
    else if (operator === OPS.beginGroup) set({ isBlended: true });
    else if (operator === OPS.transform) transform(args);
    else if (operator === OPS.clip || operator === OPS.eoClip) clips = true;
    else if (operator === OPS.constructPath) path(first, second?.[0] ?? []);
    else if (operator === OPS.shadingFill) add(state.clip, { colour: "" });
    else if (operator === OPS.paintImageXObject || operator === OPS.paintInlineImageXObject) image(first);
    else if (operator === OPS.paintImageMaskXObject) image(first.data);
    else if (operator === OPS.setFillRGBColor) set({ colour: first });
    else if (operator === OPS.setFillColorN) set({ colour: "" });
    else if (operator === OPS.setGState) {
      const { ca = state.alpha, BM = "source-over", SMask } = Object.fromEntries(first);
      set({ alpha: ca, isBlended: state.isBlended || BM !== "source-over" || Boolean(SMask) });
    } else if (operator === OPS.beginText) startLine(IDENTITY);
    else if (operator === OPS.setTextMatrix) startLine(Array.from(first));
    else if (operator === OPS.moveText) moveBy(first, second);
    else if (operator === OPS.nextLine) moveBy(0, -state.leading);
    else if (operator === OPS.setLeadingMoveText) {
      set({ leading: -second });
      moveBy(first, second);
    } else if (operator === OPS.setLeading) set({ leading: first });
    else if (operator === OPS.setFont) set({ size: second });
    else if (operator === OPS.setCharSpacing) set({ spacing: first });
    else if (operator === OPS.setWordSpacing) set({ wordSpacing: first });
    else if (operator === OPS.setHScale) set({ stretch: first / 100 });
    else if (operator === OPS.setTextRise) set({ rise: first });
    else if (operator === OPS.setTextRenderingMode) set({ mode: first });
    else if (operator === OPS.showText) show(first);
  }
  return { shapes, glyphs };
}
