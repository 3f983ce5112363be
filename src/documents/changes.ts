import { byId, groupBy, unique } from "../domain/collections.js";
import type { Passage } from "../domain/description.js";
import { contentWords } from "../text/words.js";

/** How a description differs from an earlier version of it. */
export interface Revision {
  /** Each earlier passage that is gone, with the one that took its place or, if it was removed, null. */
  successors: Map<string, Passage | null>;
  /** New passages that took no other's place. */
  added: Passage[];
  /** Whether it says something new, which may matter to any control. A correction of a few words does not. */
  tellsMore: boolean;
}

const CORRECTION_WORDS = 3;
/** Comparing each passage with every other would be quadratic, so only a few that share its rarest words are tried. */
const SHORTLIST = 24;

export function compareVersions(earlier: Passage[], later: Passage[]): Revision {
  const [gone, fresh] = [missingFrom(later, earlier), missingFrom(earlier, later)];
  const successorOf = successorsAmong(fresh);
  const successors = new Map(gone.map((passage) => [passage.id, successorOf(passage)]));
  const taken = new Set(successors.values());

  const wordsOf = (changed: Passage[], all: Passage[]): string[] =>
    [...changed.map(({ text }) => text), ...unique(all.flatMap(({ heading }) => heading.split(" › ")))].flatMap(
      contentWords,
    );
  const [before, after] = [wordsOf(gone, earlier), wordsOf(fresh, later)];
  const gained = surplus(after, before);
  return {
    successors,
    added: fresh.filter((passage) => !taken.has(passage)),
    tellsMore: gained > CORRECTION_WORDS || gained > surplus(before, after) + 1,
  };
}

function missingFrom(present: Passage[], passages: Passage[]): Passage[] {
  const ids = byId(present);
  return passages.filter(({ id }) => !ids.has(id));
}

/** Finds the new passage that keeps most of an old one's words, if it keeps half. */
function successorsAmong(fresh: Passage[]): (old: Passage) => Passage | null {
  const entries = fresh.map((passage) => ({ passage, words: new Set(contentWords(passage.text)) }));
  const holders = groupBy(
    entries.flatMap((entry) => Array.from(entry.words, (word) => ({ word, entry }))),
    ({ word }) => word,
  );
  return ({ text }) => {
    const words = unique(contentWords(text));
    const rarestFirst = words.map((word) => holders.get(word) ?? []).sort((a, b) => a.length - b.length);
    const shortlist = unique(rarestFirst.flatMap((some) => some.slice(0, SHORTLIST).map(({ entry }) => entry)));
    const [best] = shortlist
      .slice(0, SHORTLIST)
      .map(({ passage, words: theirs }) => ({ passage, kept: words.filter((word) => theirs.has(word)).length }))
      .sort((a, b) => b.kept - a.kept);
    return best && 2 * best.kept >= words.length ? best.passage : null;
  };
}

/** How many words `these` have beyond `others`, counting repeats. */
function surplus(these: string[], others: string[]): number {
  const theirs = groupBy(others, String);
  let count = 0;
  for (const [word, uses] of groupBy(these, String))
    count += Math.max(0, uses.length - (theirs.get(word)?.length ?? 0));
  return count;
}
