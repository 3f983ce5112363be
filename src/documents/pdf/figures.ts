import { areaOf, type Box, clustersOf, heightOf, widthOf } from "../boxes.js";
import type { Shape } from "./paint.js";

/** In points: the parts of one figure lie this close, and a figure is at least this large. */
const GAP = 20;
const SMALLEST = { width: 60, height: 30 };
/** Fewer shapes, or only level and upright ones, are a text's frames, shading and underlines. */
const FEWEST_SHAPES = 4;

/** The images on a page, and the diagrams that it draws from shapes. */
export function figuresAmong(shapes: Shape[], page: Box): { box: Box; items: Shape[] }[] {
  const isBackground = (shape: Shape): boolean =>
    areaOf(shape) > 0.8 * areaOf(page) || (shape.isFilled && shape.isSquare && shape.colour === "#ffffff");
  const parts = shapes.filter((shape) => shape.image || !isBackground(shape));
  const isLarge = (box: Box): boolean => widthOf(box) >= SMALLEST.width && heightOf(box) >= SMALLEST.height;
  return clustersOf(parts, GAP).filter(
    ({ box, items }) =>
      items.some((item) => item.image && isLarge(item)) ||
      (isLarge(box) &&
        items.length >= FEWEST_SHAPES &&
        (items.some(({ isSquare }) => !isSquare) || items.every(({ image }) => image))),
  );
}
