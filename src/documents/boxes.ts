/** A rectangle, from its least corner to its greatest. */
export interface Box {
  x0: number;
  y0: number;
  x1: number;
  y1: number;
}

export const widthOf = ({ x0, x1 }: Box): number => x1 - x0;
export const heightOf = ({ y0, y1 }: Box): number => y1 - y0;
export const areaOf = (box: Box): number => widthOf(box) * heightOf(box);
export const centreOf = ({ x0, y0, x1, y1 }: Box): Box => boxAt((x0 + x1) / 2, (y0 + y1) / 2);

export const boxAt = (x: number, y: number, width = 0, height = 0): Box => ({
  x0: x,
  y0: y,
  x1: x + width,
  y1: y + height,
});

export const around = (boxes: Box[]): Box =>
  boxes.reduce(
    (a, b) => ({
      x0: Math.min(a.x0, b.x0),
      y0: Math.min(a.y0, b.y0),
      x1: Math.max(a.x1, b.x1),
      y1: Math.max(a.y1, b.y1),
    }),
    { x0: Infinity, y0: Infinity, x1: -Infinity, y1: -Infinity },
  );

/** Of boxes that do not meet, it has a negative width or height. */
export const overlap = (a: Box, b: Box): Box => ({
  x0: Math.max(a.x0, b.x0),
  y0: Math.max(a.y0, b.y0),
  x1: Math.min(a.x1, b.x1),
  y1: Math.min(a.y1, b.y1),
});

export const touches = (a: Box, b: Box, gap = 0): boolean =>
  a.x0 <= b.x1 + gap && b.x0 <= a.x1 + gap && a.y0 <= b.y1 + gap && b.y0 <= a.y1 + gap;

export const contains = (outer: Box, inner: Box): boolean =>
  outer.x0 <= inner.x0 && inner.x1 <= outer.x1 && outer.y0 <= inner.y0 && inner.y1 <= outer.y1;

/** Groups what lies within `gap` of a group's outline, sweeping along y. */
export function clustersOf<Item extends Box>(items: Item[], gap: number): { box: Box; items: Item[] }[] {
  const closed: { box: Box; items: Item[] }[] = [];
  let open: typeof closed = [];
  for (const item of items.toSorted((a, b) => a.y0 - b.y0)) {
    let own = { box: around([item]), items: [item] };
    open = open.filter((other) => {
      if (other.box.y1 + gap < item.y0) closed.push(other);
      else if (!touches(other.box, own.box, gap)) return true;
      else {
        const [small, large] = own.items.length < other.items.length ? [own, other] : [other, own];
        for (const member of small.items) large.items.push(member);
        own = { box: around([own.box, other.box]), items: large.items };
      }
      return false;
    });
    open.push(own);
  }
  return [...closed, ...open];
}
