import { FUNCTION_WORDS } from "./function-words.js";

/** A content word: its stem, and where the text has it. */
export interface Word {
  stem: string;
  start: number;
  end: number;
}

/** The scripts that put no spaces between words, for a character class. */
export const UNSPACED =
  "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}";
/** Chinese function words, which cut a run of characters as a space would. */
const PARTICLES = "系统(?:应当|应该|应(?!用)|必须)|应当|应该|必须|[的和与或及了]";
const TOKEN = new RegExp(
  `(${PARTICLES})|((?:(?!${PARTICLES})[${UNSPACED}])+)|(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}])+`,
  "gu",
);
/** The same for Latin script alone, and several times faster. */
const LATIN_TOKEN = /[\da-zß-öø-ÿ]+/gi;
const NOT_LATIN = /[^\s!-~¡-ÿ‐-›€→]/;
const NOT_ASCII = /[^\s!-~]/;
const ENDING = /(?<=\p{L}{3})(?:ations?|ions?|y?ing|ied|ies|y?ed|es|ly|en|(?<!s)s|[aeoy]s?)$/u;
const DOUBLED = /(\p{L})\1$/u;
const STEM_LENGTH = 7;
const CACHE_SIZE = 50_000;

/** Lower case, without accents or full-width forms. */
export const fold = (text: string): string =>
  (NOT_ASCII.test(text) ? text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "") : text).toLowerCase();

const stems = new Map<string, string>();

/** Cutting a word short joins its inflections in most languages. A function word's stem is empty. */
function stemOf(token: string): string {
  let stem = stems.get(token);
  if (stem === undefined) {
    const word = fold(token);
    if (FUNCTION_WORDS.has(word)) stem = "";
    else stem = /\d/.test(word) ? word : word.replace(ENDING, "").replace(DOUBLED, "$1").slice(0, STEM_LENGTH);
    if (stems.size >= CACHE_SIZE) stems.clear();
    stems.set(token, stem);
  }
  return stem;
}

/** The content words in reading order. Scripts without spaces yield overlapping pairs of characters. */
export function wordsIn(text: string): Word[] {
  const words: Word[] = [];
  for (const { 0: token, 1: particle, 2: unspaced, index: start } of text.matchAll(
    NOT_LATIN.test(text) ? TOKEN : LATIN_TOKEN,
  )) {
    if (unspaced) {
      for (let at = 0; at < Math.max(1, token.length - 1); at++) {
        const stem = token.slice(at, at + 2);
        words.push({ stem, start: start + at, end: start + at + stem.length });
      }
    } else if (!particle) {
      const stem = stemOf(token);
      if (stem) words.push({ stem, start, end: start + token.length });
    }
  }
  return words;
}

/** The stems of the content words, in reading order, with repeats. */
export const contentWords = (text: string): string[] => wordsIn(text).map((word) => word.stem);
