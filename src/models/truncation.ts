import type { Call } from "./transport.js";

/** Tokenisers spend at least a token on each word, so a server that counted fewer did not read the whole prompt. */
export function readLessThanSent({ system, user }: Call, tokensRead: number): boolean {
  const words = `${system} ${user}`.match(/\p{L}+/gu)?.length ?? 0;
  return tokensRead < words * 0.9;
}

/** A server that cuts a prompt keeps its whole context or half of it, give or take a few special tokens. */
export function isRoundContext(tokens: number): boolean {
  return tokens > 1000 && Math.abs(tokens - 2 ** Math.round(Math.log2(tokens))) <= 5;
}
