import { scramble } from "./random.js";

interface Distinct {
  /** Each different number once. */
  values: number[];
  /** For each input, its place in `values`. */
  ids: Int32Array;
}

const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

function hashOf(value: number): number {
  // Adding zero turns -0 into 0, which it equals.
  double[0] = value + 0;
  return scramble((halves[0] ?? 0) ^ Math.imul(halves[1] ?? 0, 0x9e3779b1));
}

/** In order of first appearance. By open addressing, because a `Map` boxes every double that it is given. */
export function distinct(numbers: Float64Array): Distinct {
  const mask = 2 ** (33 - Math.clz32(numbers.length)) - 1;
  const slots = new Int32Array(mask + 1);
  const ids = new Int32Array(numbers.length);
  const values: number[] = [];
  for (let at = 0; at < numbers.length; at++) {
    const value = numbers[at] ?? 0;
    let slot = hashOf(value) & mask;
    while (slots[slot] !== 0 && values[(slots[slot] ?? 0) - 1] !== value) slot = (slot + 1) & mask;
    if (slots[slot] === 0) slots[slot] = values.push(value);
    ids[at] = (slots[slot] ?? 0) - 1;
  }
  return { values, ids };
}
