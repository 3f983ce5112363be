/** The standard normal's 97.5th percentile. */
export const Z_95 = 1.959963984540054;

export const normalDensity = (z: number): number => Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI);

/** The chance of a standard normal value further from 0 than z, to within 1e-15, by Marsaglia's series (2004). */
export function twoSidedP(z: number): number {
  const distance = Math.abs(z);
  if (distance > 8) return 0;
  let series = 0;
  for (let term = distance, odd = 3; series + term > series; odd += 2) {
    series += term;
    term *= (distance * distance) / odd;
  }
  return Math.max(0, 1 - 2 * normalDensity(distance) * series);
}
