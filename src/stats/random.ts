/** Draws from [0, 1). */
export type Random = () => number;

/** MurmurHash3's finaliser: every bit of the input moves every bit of the unsigned 32-bit result. */
export function scramble(bits: number): number {
  const once = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}

/** SplitMix32, with a period of 2³². For resampling, not for secrets. */
export function seededRandom(seed: number): Random {
  const state = Int32Array.of(scramble(seed));
  return () => {
    state[0] = (state[0] ?? 0) + 0x9e3779b9;
    return scramble(state[0]) / 2 ** 32;
  };
}

/** FNV-1a, scrambled so that texts that differ only in their last letter land far apart. */
export function seededHash(text: string, seed: number): number {
  let hash = scramble(seed) ^ 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return scramble(hash);
}
