import { overlap } from "../text/overlap.js";
import { addedWords, novelty } from "./additions.js";
import { clash } from "./conflict.js";
import { type Block, bestFirst } from "./grouping.js";
import { cell } from "./linkage.js";
import type { Settled } from "./task.js";

const LEAST_SIMILARITY = 0.3;
const MOST_NOVELTY = 1 / 3;
/** How many of the nearest wordings are read closely. */
const SHORTLIST = 3;

/**
 * The settled candidate that each draft clearly repeats, by the draft's place in the block. Nobody reads a statement
 * that joins a decided candidate, so it must add nothing to the wording, or be a member's very text.
 */
export function joinsIn({ drafts, similarity }: Block): Map<number, Settled> {
  const wordings = drafts.flatMap(({ words }, at) => (words.length > 0 ? at : []));
  const joins = new Map<number, Settled>();
  drafts.forEach((draft, at) => {
    if (draft.statements.length === 0) return;
    const near = wordings.filter((wording) => cell(similarity, at, wording) >= LEAST_SIMILARITY);
    const shortlist = bestFirst(near, (wording) => cell(similarity, at, wording)).slice(0, SHORTLIST);
    const repeated = (): Settled | undefined =>
      shortlist
        .flatMap((wording) => drafts[wording] ?? [])
        .find(
          ({ text, claim }) =>
            novelty(text, draft.text) <= MOST_NOVELTY &&
            addedWords(text, draft.text).length === 0 &&
            !clash(claim(), draft.claim(), { wary: true }),
        )?.words[0];
    const [holder] = bestFirst(draft.memberOf, ({ text }) => overlap(text, draft.text));
    const target = draft.words[0] ?? holder ?? repeated();
    if (target) joins.set(at, target);
  });
  return joins;
}
