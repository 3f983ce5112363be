import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "../../stats/random.js";
import { remainingRange } from "./stopping.js";

const times = (count, outcome) => new Array(count).fill(outcome);
const rangeOf = (yields) => remainingRange(new Map([["ranked", yields]]));

test("a range is in order, and within what is unread", () => {
  const yields = fc.array(fc.constantFrom("found", "repeat", "nothing", "unread"), { maxLength: 200, size: "max" });
  fc.assert(
    fc.property(yields, (outcomes) => {
      const { low, likely, high } = rangeOf(outcomes);
      const ladder = [0, low, likely, high, outcomes.filter((outcome) => outcome === "unread").length];
      expect(ladder).toEqual(ladder.toSorted((a, b) => a - b));
    }),
    { numRuns: 40 },
  );
});

test("a dry spell lowers the range, and a rich sample of the tail raises it again", () => {
  const head = [...times(30, "found"), ...times(40, "nothing")];
  const sampled = times(10, [...times(9, "unread"), "found"]).flat();
  const dry = rangeOf([...head, ...times(90, "unread")]);
  expect(dry.high).toBeLessThan(rangeOf([...times(30, "found"), ...times(90, "unread")]).likely);
  expect(dry.likely).toBeLessThan(rangeOf([...head, ...sampled]).low);
});

test("repeats among the read lower the range, its bottom most", () => {
  const queueWith = (miss) => times(30, ["found", miss, "unread", "unread"]).flat();
  const [plain, repetitive] = [rangeOf(queueWith("nothing")), rangeOf(queueWith("repeat"))];
  expect(repetitive.high / plain.high).toBeGreaterThan(repetitive.low / plain.low);
  expect(repetitive.low).toBeLessThan(0.6 * plain.low);
});

test.each([
  ["falls steeply", 200, (depth) => Math.exp(-6 * depth)],
  ["never falls", 200, () => 0.3],
  ["falls off a cliff", 200, (depth) => (depth < 0.4 ? 0.9 : 0.05)],
  ["falls early in a long queue", 5000, (depth) => 0.05 + 0.9 * Math.exp(-100 * depth)],
])("it holds the truth nine times in ten where the yield %s", (_, length, chanceAt) => {
  const random = seededRandom(1);
  const held = times(40).filter(() => {
    const depth = 20 + 120 * random();
    let truth = 0;
    const yields = times(length).map((_, place) => {
      const valid = random() < chanceAt(place / length);
      if (place < depth || random() < 15 / (length - depth)) return valid ? "found" : "nothing";
      truth += Number(valid);
      return "unread";
    });
    const { low, high } = rangeOf(yields);
    return low <= truth && truth <= high;
  });
  expect(held.length).toBeGreaterThanOrEqual(36);
});
