import type { Block } from "../files/blocks.js";

const BROKEN = /(?<![\p{L}-])((?:\p{L}+-){0,5}\p{L}+)[-‐]\n *([\p{L}\p{N}]+)/gu;

/** "pre-" before one of these waits for its ending, as in "pre- and post-processing". */
const CONJUNCTION = /^(and|or|und|oder|bzw|en|of|och|og)$/;

/** A text with this many different words, if it is hyphenated at all, has some word both broken and whole. */
const LARGE_VOCABULARY = 500;

/**
 * Joins the words that a hyphen breaks at the end of a line. The hyphen stays if the document shows it to be the
 * word's own: it spells the word so elsewhere, uses both halves as words, or is long and never seen to hyphenate.
 */
export function withWordsJoined(blocks: Block[]): Block[] {
  const isBroken = ({ kind, text }: Block): boolean => kind !== "code" && /[-‐]\n/.test(text);
  if (!blocks.some(isBroken)) return blocks;
  const words = new Set(
    blocks.flatMap(
      ({ text }) =>
        text
          .replace(BROKEN, " ")
          .toLowerCase()
          .match(/[\p{L}-]+/gu) ?? [],
    ),
  );
  const has = (word: string): boolean => words.has(word.toLowerCase());
  const isUnhyphenated =
    words.size > LARGE_VOCABULARY &&
    !blocks.some(({ text }) => [...text.matchAll(BROKEN)].some(([, start = "", end = ""]) => has(start + end)));
  const join = (text: string): string =>
    text.replace(BROKEN, (_, start: string, end: string) => {
      if (has(start + end)) return start + end;
      if (CONJUNCTION.test(end)) return `${start}- ${end}`;
      const isOwn =
        isUnhyphenated ||
        has(`${start}-${end}`) ||
        (has(start) && has(end)) ||
        /-|^.$|\p{Lu}$/u.test(start) ||
        !/^\p{Ll}/u.test(end);
      return isOwn ? `${start}-${end}` : start + end;
    });
  return blocks.map((block) =>
    isBroken(block) ? { ...block, text: join(block.text), cells: block.cells?.map(join) } : block,
  );
}

/** A line that wraps goes on after a space, unless it ends in a hyphen, which `withWordsJoined` decides on. */
export const wrapped = (line: string, next: string): string =>
  line + (!line ? "" : /\p{L}[-‐]$/u.test(line.slice(-3)) ? "\n" : " ") + next;
