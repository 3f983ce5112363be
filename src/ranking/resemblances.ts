import { memoize, unique } from "../domain/collections.js";
import type { Candidate } from "../review/candidate.js";
import { mayDiffer, wordBag } from "../text/near-copy.js";
import { sameText } from "../text/same-text.js";
import { indexNeighbours, type Neighbours } from "../text/vector-index.js";
import { weighTexts } from "../text/vectors.js";

export interface ClosestMatch {
  original: Candidate;
  /** The text that the requirement had when the two were compared. */
  text: string;
  /** The two differ in a few words or in a number, so that the difference may be the point. */
  mayDiffer: boolean;
}

const LEAST_SIMILARITY = 0.6;

/** In place of a wording's index. */
export const NOT_INDEXED = -1;
export const NOT_COMPARED = -2;

/** For each of some wordings, the requirement that it resembles most. A new requirement costs one search. */
export class Resemblances {
  readonly #texts: string[];
  readonly #indexes: Map<string, number>;
  /** Its results are kept, so that an undo needs no search. */
  readonly #search: (text: string) => Neighbours;
  readonly #bagOf = memoize(wordBag);
  /** The requirements that have been searched for, with the text that each had. */
  readonly #searched = new Map<Candidate, string>();
  /** These are by wording. */
  readonly #similarities: Float64Array;
  readonly #closest: (Candidate | undefined)[];
  readonly #isMatchCurrent: Uint8Array;
  readonly #matches: (ClosestMatch | undefined)[];

  /** A word's rarity is taken from `proposed` alone, so that it does not depend on when the index was made. */
  constructor(proposed: string[], others: string[] = []) {
    const distinct = unique(proposed);
    const { vectors, weigh } = weighTexts(distinct.map((text) => ({ text })));
    this.#texts = unique([...distinct, ...others]);
    this.#indexes = new Map(this.#texts.map((text, index) => [text, index]));
    for (const text of this.#texts.slice(distinct.length)) vectors.push(weigh({ text }));
    const search = indexNeighbours(vectors, LEAST_SIMILARITY);
    this.#search = memoize((text: string) => search(weigh({ text })));
    this.#similarities = new Float64Array(vectors.length);
    this.#closest = vectors.map(() => undefined);
    this.#isMatchCurrent = new Uint8Array(vectors.length);
    this.#matches = vectors.map(() => undefined);
  }

  indexOf(text: string): number {
    return this.#indexes.get(text) ?? NOT_INDEXED;
  }

  /** The match of each of these wordings, which are given by index. */
  closest(wordings: readonly number[], accepted: Candidate[]): (ClosestMatch | undefined)[] {
    this.#takeIn(accepted);
    return wordings.map((index) => (index < 0 ? undefined : this.#matchAt(index)));
  }

  #takeIn(accepted: Candidate[]): void {
    let added = accepted.filter((original) => this.#searched.get(original) !== original.text);
    if (accepted.length - added.length < this.#searched.size) {
      this.#searched.clear();
      this.#similarities.fill(0);
      this.#closest.fill(undefined);
      added = accepted;
    }
    for (const original of added) {
      this.#searched.set(original, original.text);
      const { indexes, similarities } = this.#search(original.text);
      indexes.forEach((index, at) => {
        const similarity = similarities[at] ?? 0;
        const best = this.#similarities[index] ?? 0;
        // Ids settle a tie, so that the order of acceptance does not.
        if (similarity < best || (similarity === best && (this.#closest[index]?.id ?? "") < original.id)) return;
        this.#similarities[index] = similarity;
        this.#closest[index] = original;
        this.#isMatchCurrent[index] = 0;
      });
    }
  }

  /** Words are compared only now, since most matches do not prove to be the closest. */
  #matchAt(index: number): ClosestMatch | undefined {
    const [original, known] = [this.#closest[index], this.#matches[index]];
    if (!original) return undefined;
    if (this.#isMatchCurrent[index]) return known;
    const [{ text }, wording] = [original, this.#texts[index] ?? ""];
    const differs =
      known?.text === text
        ? known.mayDiffer
        : !sameText(text, wording) && mayDiffer(this.#bagOf(text), wordBag(wording));
    const match = { original, text, mayDiffer: differs };
    this.#matches[index] = match;
    this.#isMatchCurrent[index] = 1;
    return match;
  }
}
