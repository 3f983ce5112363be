import { groupBy } from "../domain/collections.js";
import { type Phrase, phrasesIn } from "../text/polarity.js";
import { OPPOSITES, patternOf } from "../text/polarity-words.js";
import { quantitiesIn } from "../text/quantities.js";
import { fold } from "../text/words.js";

/** What a text commits to, read once so that it can be compared with many others. */
export interface Claim {
  phrases: Phrase[];
  denials: Phrase[];
  stems: Set<string>;
  affirmed: Set<string>;
  denied: Set<string>;
  /** What it negates by a prefix, with the word before: "stored encrypted" for "stored unencrypted". */
  negatives: string[];
  words: string;
  /** Values by dimension. */
  quantities: Map<string, string[]>;
  /** Per pair of opposites: 1 or -1 if it names one side alone, else 0. */
  sides: number[];
}

const SIDES = OPPOSITES.map((pair) => pair.map((list) => new RegExp(patternOf(list))));
const PREFIXED = /\b([a-z]+ )(?:un|non-?)([a-z]{5,})/g;
/** Texts that share this much of their words speak of the same thing. */
const SAME_TOPIC = 0.5;

export function claimOf(text: string): Claim {
  const phrases = phrasesIn(text);
  const words = fold(text);
  const stemsOf = (some: Phrase[]): Set<string> => new Set(some.flatMap(({ stems }) => stems));
  const denials = phrases.filter(({ negative }) => negative);
  const quantities = groupBy(quantitiesIn(text), ({ dimension }) => dimension);
  return {
    phrases,
    denials,
    words,
    stems: stemsOf(phrases),
    affirmed: stemsOf(phrases.filter(({ negative }) => !negative)),
    denied: stemsOf(denials),
    negatives: Array.from(words.matchAll(PREFIXED), ([, before, word]) => `${before}${word}`),
    quantities: new Map([...quantities].map(([dimension, some]) => [dimension, some.map(({ value }) => value)])),
    sides: SIDES.map(([one, other]) => Number(one?.test(words)) - Number(other?.test(words))),
  };
}

/** Most texts are never compared closely, so each is read only on demand. */
export function lazyClaim(text: string): () => Claim {
  let claim: Claim | undefined;
  return () => {
    claim ??= claimOf(text);
    return claim;
  };
}

function countIn(stems: Iterable<string>, among: Set<string>): number {
  let count = 0;
  for (const stem of stems) if (among.has(stem)) count++;
  return count;
}

const sharedPart = (a: Claim, b: Claim): number => countIn(a.stems, b.stems) / Math.max(a.stems.size, b.stems.size);

/** A number that only one text gives is an addition, not a difference. */
function differInNumber(a: Claim, b: Claim): boolean {
  for (const [dimension, ours] of a.quantities) {
    const theirs = b.quantities.get(dimension);
    if (theirs?.some((value) => !ours.includes(value)) && ours.some((value) => !theirs.includes(value))) return true;
  }
  return false;
}

function takeOppositeSides(a: Claim, b: Claim): boolean {
  const opposed = a.sides.some((side, pair) => side * (b.sides[pair] ?? 0) < 0);
  return opposed && a.denials.length === b.denials.length && sharedPart(a, b) >= SAME_TOPIC;
}

/** "Unencrypted" against "encrypted". */
const prefixes = (a: Claim, b: Claim): boolean =>
  a.negatives.some((word) => !b.negatives.includes(word) && b.words.includes(word));

/** Nothing else may turn the meaning back. */
function negatesByPrefix(a: Claim, b: Claim): boolean {
  return (
    a.negatives.length > b.negatives.length &&
    a.denials.length === b.denials.length &&
    prefixes(a, b) &&
    sharedPart(a, b) >= SAME_TOPIC
  );
}

/** Whether `b` asks for what `a` forbids. */
function forbids(a: Claim, b: Claim, wary: boolean): boolean {
  return a.denials.some(({ stems, after, qualified }) => {
    const affirmed = countIn(stems, b.affirmed);
    if (affirmed * 2 < stems.length || countIn(stems, b.denied) * 2 >= stems.length) return false;
    const opposing = b.phrases.filter(
      (phrase) => !phrase.negative && phrase.stems.some((stem) => stems.includes(stem)),
    );
    const whole = affirmed === stems.length;
    // "Not without approval" and "only with approval" agree.
    if (opposing.some((phrase) => phrase.qualified) && (qualified || !whole)) return false;
    if (sharedPart(a, b) < SAME_TOPIC || (!whole && prefixes(a, b))) return false;
    // After a verb of refusal, the other text's verb may be one more that the lists lack.
    const sameVerb =
      after === "refuse" || after === "grant"
        ? opposing.some((phrase) => phrase.after === "grant" || phrase.after === "refuse")
        : b.affirmed.has(stems[0] ?? "");
    if (!wary) return whole && sameVerb;
    return (
      sameVerb || (b.denials.length === 0 && countIn(a.stems, b.stems) >= Math.max(a.stems.size, b.stems.size) - 1)
    );
  });
}

/**
 * `wary` also counts likely opposites, such as "shall not write" against "shall record". That suits a comparison of
 * words, where keeping two paraphrases apart costs one more read, and does not suit overruling a model.
 */
export function clash(a: Claim, b: Claim, { wary }: { wary: boolean }): boolean {
  return (
    differInNumber(a, b) ||
    takeOppositeSides(a, b) ||
    negatesByPrefix(a, b) ||
    negatesByPrefix(b, a) ||
    forbids(a, b, wary) ||
    forbids(b, a, wary)
  );
}

/** Whether two texts plainly have opposite meanings or different numbers. */
export const conflicts = (a: string, b: string): boolean => clash(claimOf(a), claimOf(b), { wary: false });
