import { readFileSync } from "node:fs";
import { seededRandom } from "../../src/stats/random.js";

export interface Shape {
  controls: number;
  runs: number;
}

export const SHAPES: Record<string, Shape> = {
  "800": { controls: 10, runs: 24 },
  "10× controls": { controls: 100, runs: 24 },
  "100× controls": { controls: 1000, runs: 24 },
  "10× runs": { controls: 10, runs: 240 },
  "100× runs": { controls: 10, runs: 2400 },
};

export const SYSTEM = new URL("../../examples/clinic/system.md", import.meta.url);

const NOUNS = [...new Set(readFileSync(SYSTEM, "utf8").match(/\b[a-z]{5,}\b/g))];
const VERBS = ["encrypt", "log", "review", "restrict", "sign", "erase", "monitor", "validate", "isolate", "archive"];
const FRAMES = [
  (who: string, verb: string, what: string, where: string) => `The ${who} shall ${verb} all ${what} in the ${where}`,
  (who: string, verb: string, what: string, where: string) => `In the ${where}, the ${who} must ${verb} any ${what}`,
  (who: string, verb: string, what: string, where: string) =>
    `The system shall let the ${who} ${verb} ${what} of the ${where}`,
];
const STATEMENTS_PER_ANSWER = 10 / 3;
const IDEAS_PER_CONTROL = 40;

/** Synthetic drafts as JSON Lines: each run rewords a few of a control's ideas, the first ones most often. */
export function syntheticDrafts({ controls, runs }: Shape): string {
  const random = seededRandom(1);
  const pick = <Item>(items: Item[], skew = 1): Item => items[Math.floor(random() ** skew * items.length)] as Item;
  const nouns = (count: number): string => Array.from({ length: count }, () => pick(NOUNS)).join(" ");
  const lines: string[] = [];
  for (let control = 0; control < controls; control++) {
    const ideas = Array.from({ length: IDEAS_PER_CONTROL }, () => [nouns(2), pick(VERBS), nouns(3), nouns(2)] as const);
    for (let index = 0; index < runs * STATEMENTS_PER_ANSWER; index++) {
      const run = Math.floor(index / STATEMENTS_PER_ANSWER);
      const text = `${pick(FRAMES)(...pick(ideas, 3))}, including ${nouns(2)} and ${nouns(2)}.`;
      lines.push(
        JSON.stringify({
          id: `${control}.${index}`,
          run: `r${run}`,
          model: `m${run % 4}`,
          control: `C${control}`,
          text,
        }),
      );
    }
  }
  return `${lines.join("\n")}\n`;
}
