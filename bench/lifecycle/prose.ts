import { readFileSync } from "node:fs";
import { groupBy } from "../../src/domain/collections.js";
import { seededRandom } from "../../src/stats/random.js";
import { shared } from "../../test/support/shared.js";

const SOURCES = [
  "systems/x-road/arc-g_x-road_arhitecture.md",
  "systems/harbor-registry/self-assessment.md",
  "systems/corona-warn-app/scoping_document.md",
  "systems/govstack-payments/6-functional-requirements.md",
  "catalogs/asvs/OWASP_Application_Security_Verification_Standard_5.0.0_en.csv",
];

const WORDS = SOURCES.flatMap((path) => readFileSync(shared("inputs", path), "utf8").match(/\b[a-z]{2,16}\b/g) ?? []);
const POSITIONS = groupBy(WORDS.keys(), (position) => WORDS[position]);

/** Endless text in which each word follows the last as it does somewhere in real documents. */
export class Prose {
  readonly #random = seededRandom(1);

  /** A whole number from 0 to one less than `limit`. */
  below = (limit: number): number => Math.floor(this.#random() * limit);

  pick = <Item>(items: readonly Item[]): Item => items[this.below(items.length)] as Item;

  /** From `fewest` to twice as many. */
  words(fewest: number): string {
    let word = this.pick(WORDS);
    return times(fewest + this.below(fewest + 1), () => {
      word = WORDS[this.pick(POSITIONS.get(word) ?? []) + 1] ?? this.pick(WORDS);
      return word;
    }).join(" ");
  }

  title = (): string => this.words(2).replace(/^./, (letter) => letter.toUpperCase());

  sentence = (): string => `${this.title()} ${this.words(8)}.`;

  paragraph = (): string => times(2 + this.below(4), this.sentence).join(" ");

  requirement = (): string => `The ${this.words(1)} shall ${this.words(12)}.`;
}

export const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));
