import { byId, groupBy } from "../domain/collections.js";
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

export function compareVersions(earlier: Passage[], later: Passage[]): Revision {
  const gone = missingFrom(later, earlier);
  const fresh = missingFrom(earlier, later);
  const freshByWord = groupBy(
    fresh.flatMap((passage) => Array.from(new Set(contentWords(passage.text)), (word) => ({ word, passage }))),
    ({ word }) => word,
  );

  /** The new passage that keeps most of an old one's words, if it keeps half. */
  function successorOf({ text }: Passage): Passage | null {
    const words = [...new Set(contentWords(text))];
    const hits = words.flatMap((word) => freshByWord.get(word) ?? []);
    const [best] = [...groupBy(hits, ({ passage }) => passage)].sort((a, b) => b[1].length - a[1].length);
    return best && 2 * best[1].length >= words.length ? best[0] : null;
  }

  const successors = new Map(gone.map((passage) => [passage.id, successorOf(passage)]));
  const taken = new Set(successors.values());
  const gained = surplus(fresh, gone);
  return {
    successors,
    added: fresh.filter((passage) => !taken.has(passage)),
    tellsMore: gained > CORRECTION_WORDS || gained > surplus(gone, fresh) + 1,
  };
}

function missingFrom(present: Passage[], passages: Passage[]): Passage[] {
  const ids = byId(present);
  return passages.filter(({ id }) => !ids.has(id));
}

/** How many words `these` have beyond those of `others`, counting repeats. */
function surplus(these: Passage[], others: Passage[]): number {
  const tally = (passages: Passage[]) =>
    groupBy(
      passages.flatMap(({ text }) => contentWords(text)),
      String,
    );
  const theirs = tally(others);
  let count = 0;
  for (const [word, uses] of tally(these)) count += Math.max(0, uses.length - (theirs.get(word)?.length ?? 0));
  return count;
}
