import type { Group } from "../domain/candidate.js";
import type { Statement } from "../domain/statement.js";
import { indexVectors, weighTexts } from "../text/vectors.js";
import { addedWords } from "./additions.js";
import { blocksOf } from "./blocks.js";
import { draftsOf } from "./drafts.js";
import { groupOf, soundParts } from "./grouping.js";
import { averageLinkage } from "./linkage.js";
import { TUNING } from "./text-merger.js";

export { addedWords, type Span } from "./additions.js";

/** Variants gather when what they add is even this much alike. */
const LEAST_SIMILARITY = 0.1;

/** The members that an accepted wording does not cover, grouped by what they add to it. */
export function leftovers(wording: string, members: Statement[]): Group[] {
  const variants = draftsOf({ statements: members, settled: [] }).flatMap((draft) => {
    const added = addedWords(wording, draft.text).map(({ start, end }) => draft.text.slice(start, end));
    return added.length > 0 ? { draft, text: added.join(" ") } : [];
  });
  const { vectors } = weighTexts(variants);
  const byAddition = variants.map(({ draft }, at) => ({ ...draft, vector: vectors[at] ?? draft.vector }));
  return blocksOf(byAddition).flatMap((drafts) => {
    const compare = indexVectors(drafts.map(({ vector }) => vector));
    const block = { drafts, similarity: drafts.map(({ vector }) => compare(vector)) };
    const links = block.similarity.map((row) => row.slice());
    return averageLinkage(links, LEAST_SIMILARITY)
      .flatMap((cluster) => soundParts(block, cluster, 0))
      .map((part) => groupOf(block, part, TUNING.lengthPenalty));
  });
}
