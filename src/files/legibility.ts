import { type Colord, colord, extend, type Plugin } from "colord";
import names from "colord/plugins/names";

// The package's types describe its CommonJS build.
extend([names as unknown as Plugin]);

export const WHITE = "#ffffff";

/** Of 255, in each of red, green and blue. */
const LEAST_DIFFERENCE = 6;

const parsed = (colour: string | undefined): Colord | undefined => [colord(colour ?? "")].find((one) => one.isValid());

export const isTransparent = (colour: string | undefined): boolean => parsed(colour)?.alpha() === 0;

/** Whether text cannot be told from what is behind it. Both are CSS colours, and one that is not known hides nothing. */
export function blendsIn(colour: string | undefined, background: string | undefined): boolean {
  const [ink, ground] = [colour, background].map((one) => parsed(one)?.toRgb());
  if (!ink || !ground || ground.a < 1) return false;
  return (["r", "g", "b"] as const).every((part) => Math.abs(ink[part] - ground[part]) < LEAST_DIFFERENCE);
}

/** Word allows no size under one point, so that is the size in which people hide text. */
export const isTooSmall = (points: number): boolean => points <= 1;
