import fc from "fast-check";
import { expect, test } from "vitest";
import { anyVoteTable, voteTable } from "../../test/support/votes.js";
import { votesIn } from "../fusion/count.js";
import { mean } from "../stats/descriptive.js";
import { discovery } from "./discovery.js";

test("coverage is the mean over every choice of runs", () => {
  fc.assert(
    fc.property(anyVoteTable(), (table) => {
      const runs = [...table.runs.keys()];
      const choices = Array.from({ length: 2 ** runs.length }, (_, bits) => runs.filter((run) => bits & (1 << run)));
      const foundBy = (choice) =>
        table.labels.filter(
          (label, row) => label === 1 && choice.some((run) => table.votes[row * runs.length + run] === 1),
        ).length;
      for (const [at, found] of discovery(votesIn(table)).coverage.entries()) {
        expect(found).toBeCloseTo(mean(choices.filter(({ length }) => length === at + 1).map(foundBy)), 10);
      }
    }),
  );
});

test("says what each model adds, and how many there are to find", () => {
  const found = discovery(votesIn(voteTable("aab", ["100 v", "010 v", "001 v", "110 v", "111 v", "100 h", "000 v"])));
  expect(found).toMatchObject({
    found: 5,
    estimatedTotal: 5 + ((2 / 3) * 3 ** 2) / (2 * 1),
    nextRun: 3 / 3,
    models: { a: { runs: 2, found: 4, alone: 3, nextRun: 2 / 2 }, b: { runs: 1, found: 2, alone: 1, nextRun: 1 } },
  });
});

test("counts a candidate by its chance of being valid", () => {
  expect(discovery(votesIn(voteTable("ab", ["10", "11"])), [0.25, 0.5]).found).toBe(0.75);
});

test("one run gives no estimate of the total", () => {
  expect(discovery(votesIn(voteTable("a", ["1 v"]))).estimatedTotal).toBeNull();
});
