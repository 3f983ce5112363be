import { withoutBlanks } from "../domain/blanks.js";
import { groupBy } from "../domain/collections.js";
import { type Phrase, phrasesIn } from "../text/polarity.js";
import { OPPOSITES, patternOf } from "../text/polarity-words.js";
import { quantitiesIn } from "../text/quantities.js";
import { contentWords, fold } from "../text/words.js";

/** What a text commits to, read once so that it can be compared with many others. */
export interface Claim {
  phrases: Phrase[];
  denials: Phrase[];
  stems: Set<string>;
  affirmed: Set<string>;
  denied: Set<string>;
  /** Pairs of its words with their sense reversed: "stored encrypted" for "stored unencrypted". */
  reversals: string[];
  words: string;
  /** Values by dimension. */
  quantities: Map<string, string[]>;
  /** Per pair of opposites: 1 or -1 if it names one side alone, else 0. */
  sides: number[];
}

const SIDES = OPPOSITES.map((pair) => pair.map((list) => new RegExp(patternOf(list))));
const PREFIXED = /\b([a-z]+ )(?:un|non-?)([a-z]{4,})/g;
const BEFORE = /(?<=\bbefore )(?:the |an? )?[a-z]+/g;
/** Texts that share this much of their words speak of the same thing. */
const SAME_TOPIC = 0.5;

/** A count is also filed under the word after it, which tells "5 tries from 3 hosts" from "3 tries from 5 hosts". */
function valuesIn(text: string): Map<string, string[]> {
  const filed = quantitiesIn(text).flatMap(({ dimension, value, end }) => {
    const counted = dimension === "count" ? contentWords(/^ \S+/.exec(text.slice(end, end + 30))?.[0] ?? "") : [];
    return [dimension, ...counted.map((stem) => `of ${stem}`)].map((under) => ({ under, value }));
  });
  const groups = groupBy(filed, ({ under }) => under);
  return new Map(Array.from(groups, ([under, some]) => [under, some.map(({ value }) => value)]));
}

export function claimOf(wording: string): Claim {
  const text = withoutBlanks(wording);
  const phrases = phrasesIn(text);
  const words = fold(text);
  const stemsOf = (some: Phrase[]): Set<string> => new Set(some.flatMap(({ stems }) => stems));
  const denials = phrases.filter(({ negative }) => negative);
  return {
    phrases,
    denials,
    words,
    stems: stemsOf(phrases),
    affirmed: stemsOf(phrases.filter(({ negative }) => !negative)),
    denied: stemsOf(denials),
    reversals: [
      ...Array.from(words.matchAll(PREFIXED), ([, previous, word]) => `${previous}${word}`),
      ...Array.from(words.matchAll(BEFORE), ([event]) => `after ${event}`),
    ],
    quantities: valuesIn(text.normalize("NFKC")),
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

/** "Unencrypted" against "encrypted", or "before upload" against "after upload". */
const reverses = (a: Claim, b: Claim): boolean =>
  a.reversals.some((word) => !b.reversals.includes(word) && b.words.includes(word));

/** Nothing else may turn the meaning back. */
function reversesOnce(a: Claim, b: Claim): boolean {
  return (
    a.reversals.length > b.reversals.length &&
    a.denials.length === b.denials.length &&
    reverses(a, b) &&
    sharedPart(a, b) >= SAME_TOPIC
  );
}

const isVerbal = ({ after }: Phrase): boolean => after === "refuse" || after === "grant";

/** Whether `b` asks for what one of `a`'s denials forbids. */
function defies(b: Claim, a: Claim, denial: Phrase, wary: boolean): boolean {
  const { stems, proviso } = denial;
  const affirmed = countIn(stems, b.affirmed);
  if (affirmed === 0 || countIn(stems, b.denied) * 2 >= stems.length) return false;
  const whole = affirmed === stems.length;
  const opposing = b.phrases.filter((phrase) => !phrase.negative && phrase.stems.some((stem) => stems.includes(stem)));
  // "Not without approval" agrees with "with approval", and with "only if a manager consents".
  if (proviso.length > 0 && countIn(proviso, b.affirmed) * 2 >= proviso.length) return false;
  if (opposing.some(({ only }) => only) && (proviso.length > 0 || !whole)) return false;
  if (!whole && reverses(a, b)) return false;

  // Against a verb of refusal, the other text's verb may be one more that the lists lack.
  const sameVerb = isVerbal(denial) ? opposing.some(isVerbal) : b.affirmed.has(stems[0] ?? "");
  const sameTopic = sharedPart(a, b) >= SAME_TOPIC && affirmed * 2 >= stems.length;
  if (!wary) return sameTopic && sameVerb && whole;
  const shared = countIn(a.stems, b.stems);
  if (sameVerb) return sameTopic || (shared === b.stems.size && b.denials.length === 0);
  return sameTopic && b.denials.length === 0 && shared >= Math.max(a.stems.size, b.stems.size) - 1;
}

/**
 * `wary` also counts likely opposites, such as "shall not write" against "shall record". That suits a comparison of
 * words, where keeping two paraphrases apart costs one more read, and does not suit overruling a model.
 */
export function clash(a: Claim, b: Claim, { wary }: { wary: boolean }): boolean {
  return (
    differInNumber(a, b) ||
    takeOppositeSides(a, b) ||
    reversesOnce(a, b) ||
    reversesOnce(b, a) ||
    a.denials.some((denial) => defies(b, a, denial, wary)) ||
    b.denials.some((denial) => defies(a, b, denial, wary))
  );
}

/** Whether two texts plainly have opposite meanings or different numbers. */
export const conflicts = (a: string, b: string): boolean => clash(claimOf(a), claimOf(b), { wary: false });
