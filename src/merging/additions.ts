import { quantitiesIn } from "../text/quantities.js";
import { FILLER, meaningOf, withoutAsides } from "../text/rephrasing.js";
import { type Word, wordsIn } from "../text/words.js";
import { conflicts } from "./conflict.js";

export interface Span {
  start: number;
  end: number;
}

/** Content words in a row that one text has and the other lacks. */
interface Stretch extends Span {
  length: number;
}

const PHRASE_LENGTH = 3;
const CLAUSE_LENGTH = 5;

/** The words that carry a text's meaning, but for its numbers. */
function tellingWords(text: string): Word[] {
  const quantities = quantitiesIn(text);
  return wordsIn(text)
    .filter(
      ({ stem, start }) => !FILLER.has(stem) && !quantities.some((span) => span.start <= start && start < span.end),
    )
    .map((word) => ({ ...word, stem: meaningOf(word.stem) }));
}

function stretchesOf(words: Word[], other: Word[]): Stretch[] {
  const known = new Set(other.map(({ stem }) => stem));
  const stretches: Stretch[] = [];
  let open: Stretch | undefined;
  for (const { stem, start, end } of words) {
    if (known.has(stem)) open = undefined;
    else if (open) Object.assign(open, { end, length: open.length + 1 });
    else {
      open = { start, end, length: 1 };
      stretches.push(open);
    }
  }
  return stretches;
}

const lengthOf = (stretches: Stretch[]): number => stretches.reduce((sum, { length }) => sum + length, 0);

/** A rephrasing trades words here and there, about one for one. A variant adds some, or swaps a single part. */
function newWords(wording: string, duty: string): Span[] {
  const theirs = tellingWords(duty);
  const added = stretchesOf(theirs, tellingWords(wording));
  const lost = stretchesOf(tellingWords(withoutAsides(wording)), theirs);
  const otherwiseAlike = lost.length <= 1 && added.length <= 2;
  if (otherwiseAlike) return added;
  const least = lengthOf(added) > lengthOf(lost) ? PHRASE_LENGTH : CLAUSE_LENGTH;
  return added.filter(({ length }) => length >= least);
}

/** The share of a text's meaning that the wording lacks, whether as a variant or as a rephrasing. */
export function novelty(wording: string, text: string): number {
  const theirs = tellingWords(withoutAsides(text));
  return lengthOf(stretchesOf(theirs, tellingWords(wording))) / (theirs.length || 1);
}

/**
 * The spans of `text` that the wording lacks, in reading order: another element, condition, obligation or number.
 * Empty for a mere rephrasing. A text that contradicts the wording in the same words is marked whole.
 */
export function addedWords(wording: string, text: string): Span[] {
  if (wording === text) return [];
  const duty = withoutAsides(text);
  const known = new Set(quantitiesIn(wording).map(({ value }) => value));
  const found = [...newWords(wording, duty), ...quantitiesIn(duty).filter(({ value }) => !known.has(value))];
  if (found.length === 0 && conflicts(wording, text)) return [{ start: 0, end: text.length }];

  const spans: Span[] = [];
  for (const { start, end } of found.sort((a, b) => a.start - b.start)) {
    const last = spans.at(-1);
    if (last && start <= last.end + 1) last.end = Math.max(last.end, end);
    else spans.push({ start, end });
  }
  return spans;
}
