/** A set of row numbers, 32 to a word. */
export type Bits = Int32Array;

export function setBit(bits: Bits, row: number): void {
  bits[row >>> 5] = (bits[row >>> 5] ?? 0) | (1 << row);
}

export function bitsWhere(rows: number, test: (row: number) => boolean): Bits {
  const bits = new Int32Array((rows + 31) >>> 5);
  for (let row = 0; row < rows; row++) if (test(row)) setBit(bits, row);
  return bits;
}

export const bitsInBoth = (a: Bits, b: Bits): Bits => a.map((word, at) => word & (b[at] ?? 0));

/** The size of the intersection, by sideways addition. */
export function countInBoth(a: Bits, b: Bits): number {
  let count = 0;
  for (let at = 0; at < a.length; at++) {
    const word = (a[at] ?? 0) & (b[at] ?? 0);
    const pairs = word - ((word >>> 1) & 0x55555555);
    const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
    count += Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
  }
  return count;
}
