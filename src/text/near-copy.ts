import { seededHash } from "../stats/random.js";
import { UNSPACED } from "./words.js";

/** A text's words, read once so that it can be compared with many others. */
export interface WordBag {
  /** A hash of each word, ascending. A rare collision only makes two texts look more like near copies, and keeps them apart. */
  hashes: Int32Array;
  words: string[];
  numbers: string[];
  /** For a script without spaces, whose words can only be guessed: one changed ending may be cut into several. */
  characters?: WordBag;
}

/** Texts are near copies while they differ in no more than these few words, or this share of them. */
const FEW_WORDS = 3;
const SMALL_SHARE = 1 / 4;

/** Bounded, since the segmenter's time grows faster than its input. */
const UNSPACED_RUN = new RegExp(`[${UNSPACED}]{1,200}`, "gu");
let segmenter: Intl.Segmenter | undefined;

/** Counted by its characters, one changed word of Chinese or Japanese would look like many. */
function withSpaces(run: string): string {
  segmenter ??= new Intl.Segmenter("und", { granularity: "word" });
  return ` ${Array.from(segmenter.segment(run), ({ segment }) => segment).join(" ")} `;
}

export function wordBag(text: string): WordBag {
  const spaced = text.replace(UNSPACED_RUN, withSpaces);
  if (spaced === text) return bagOf(text);
  return { ...bagOf(spaced), characters: bagOf(text.replace(UNSPACED_RUN, (run) => ` ${[...run].join(" ")} `)) };
}

function bagOf(text: string): WordBag {
  const words = text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const hashes = new Int32Array(words.map((word) => seededHash(word, 0))).sort();
  return { hashes, words, numbers: words.filter((word) => /\p{N}/u.test(word)) };
}

/** A number that both lists repeat counts as often as both have it. */
function countShared(a: Int32Array, b: Int32Array): number {
  let shared = 0;
  for (let mine = 0, theirs = 0; mine < a.length && theirs < b.length; ) {
    const difference = (a[mine] ?? 0) - (b[theirs] ?? 0);
    shared += Number(difference === 0);
    mine += Number(difference <= 0);
    theirs += Number(difference >= 0);
  }
  return shared;
}

/**
 * Whether two texts are the same but for a few changed or reordered words, or for words that one adds. Those words may
 * be all that matters, as with "read access" and "write access", and no test on words can tell. It knows no language.
 */
export function isNearCopy(a: WordBag, b: WordBag): boolean {
  if (a.characters && b.characters && isNearCopy(a.characters, b.characters)) return true;
  const shared = countShared(a.hashes, b.hashes);
  const longer = Math.max(a.words.length, b.words.length);
  const fewChanges = longer - shared <= Math.max(FEW_WORDS, SMALL_SHARE * longer);
  const shorter = Math.min(a.words.length, b.words.length);
  return shared > 0 && (fewChanges || shared === shorter || replacesOnePhrase(a.words, b.words));
}

/** Whether a few adjacent words, in a text that is otherwise the same, have given way to any number of others. */
function replacesOnePhrase(a: string[], b: string[]): boolean {
  const shorter = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < shorter && a[start] === b[start]) start++;
  while (start + end < shorter && a.at(-1 - end) === b.at(-1 - end)) end++;
  const replaced = shorter - start - end;
  return replaced <= Math.min(FEW_WORDS, start + end);
}

const hasOwnNumber = (a: WordBag, b: WordBag): boolean => a.numbers.some((number) => !b.numbers.includes(number));

/** Whether two similar texts may well mean different things: they are near copies, or each has a number that the other lacks. */
export const mayDiffer = (a: WordBag, b: WordBag): boolean =>
  isNearCopy(a, b) || (hasOwnNumber(a, b) && hasOwnNumber(b, a));
