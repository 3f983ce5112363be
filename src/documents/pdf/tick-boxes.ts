import { areaOf, type Box, centreOf, clustersOf, contains, heightOf, widthOf } from "../boxes.js";
import type { Fragment } from "./lines.js";
import type { Shape } from "./paint.js";

/** In points. A bullet is smaller. */
const SIDE = { least: 6, most: 18 };

/** The tick boxes and radio buttons that a page draws with lines, as browsers and word processors print them. */
export function tickBoxesAmong(shapes: Shape[], fragments: Fragment[]): { box: Box; isTicked: boolean }[] {
  const small = shapes.filter((shape) => !shape.image && Math.max(widthOf(shape), heightOf(shape)) <= SIDE.most);
  return clustersOf(small, 0).flatMap(({ box, items }) => {
    const side = widthOf(box);
    if (side < SIDE.least || side > SIDE.most || Math.abs(side - heightOf(box)) > 1) return [];
    const isLabel = ({ x, y, text }: Fragment): boolean =>
      x > box.x1 - 1 && x < box.x1 + 2 * side && Math.abs(y - box.y0) < side / 2 && text.trim() !== "";
    if (!fragments.some(isLabel)) return [];
    const isMark = (item: Shape): boolean =>
      !item.isSquare && areaOf(item) > 0.1 * areaOf(box) && (areaOf(item) < 0.7 * areaOf(box) || item.corners === 2);
    const isCrossed = fragments.some(
      ({ x, y, text }) => /^[xX✓✔]$/.test(text) && contains(box, centreOf({ ...box, x0: x, y0: y })),
    );
    const isTicked = isCrossed || items.some(isMark);
    // A patch of colour with no outline is a chart's legend.
    return isTicked || items.some(({ isFilled }) => !isFilled) ? [{ box, isTicked }] : [];
  });
}
