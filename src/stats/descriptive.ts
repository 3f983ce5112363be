export function sum(values: ArrayLike<number>): number {
  // Plain arrays have several inner layouts. Keeping them out of the loop keeps it fast for typed arrays.
  if (Array.isArray(values)) return values.reduce((total, value) => total + value, 0);
  let total = 0;
  for (let at = 0; at < values.length; at++) total += values[at] ?? 0;
  return total;
}

/** A quotient that is `otherwise` where it would be undefined. */
export const ratio = (part: number, whole: number, otherwise = 0): number => (whole === 0 ? otherwise : part / whole);

/** 0 for no values. */
export const mean = (values: ArrayLike<number>): number => ratio(sum(values), values.length);

/** The sample variance, over n − 1. 0 for fewer than two values. */
export function variance(values: Float64Array): number {
  if (values.length < 2) return 0;
  const centre = mean(values);
  return sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1);
}

/** Of values in ascending order, interpolating between neighbours (Hyndman and Fan's type 7). 0 for none. */
export function quantile(sorted: ArrayLike<number>, share: number): number {
  const place = (sorted.length - 1) * share;
  const below = sorted[Math.floor(place)] ?? 0;
  const above = sorted[Math.ceil(place)] ?? 0;
  return below + (above - below) * (place - Math.floor(place));
}
