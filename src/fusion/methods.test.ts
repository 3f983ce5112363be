import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { anyShuffleOf, anyVoteTable, voteTable } from "../../test/support/votes.js";
import { fuse } from "./fuse.js";
import { METHOD_NAMES } from "./methods.js";

const descends = (scores) => scores.every((score, at) => at === 0 || score < scores[at - 1]);

describe.each(METHOD_NAMES)("the contract of %s", (method) => {
  test("any table gets finite scores and weights, even an empty one", () => {
    expect(fuse(voteTable("", []), { method }).scores).toHaveLength(0);
    fc.assert(
      fc.property(anyVoteTable(), (table) => {
        const { scores, weights } = fuse(table, { method });
        expect(scores).toHaveLength(table.candidates.length);
        expect([...scores, ...Object.values(weights)].every(Number.isFinite)).toBe(true);
      }),
    );
  });

  test("the order of rows and columns changes no score", () => {
    const pairs = anyVoteTable().chain((table) => fc.tuple(fc.constant(table), anyShuffleOf(table)));
    fc.assert(
      fc.property(pairs, ([table, shuffled]) => {
        const before = fuse(table, { method }).scores;
        for (const [row, score] of fuse(shuffled, { method }).scores.entries()) {
          expect(score).toBe(before[table.candidates.indexOf(shuffled.candidates[row])]);
        }
      }),
    );
  });

  test("equal counts per model tie exactly", () => {
    const rows = ["110100 v", "011001 v", "101010 h", "000001 h", "111111 v", "100000 h"];
    const [first, ...others] = fuse(voteTable("aaabbb", rows), { method }).scores.slice(0, 3);
    expect(others).toEqual([first, first]);
  });

  test.each([
    ["one model", "aaa", ["111", "110", "100"]],
    ["one model, reviewed from the top with ill luck", "aaa", ["111 h", "110 v", "100"]],
    ["two runs", "ab", ["11", "10"]],
    ["only valid labels", "aabb", ["1111 v", "1011 v", "1010", "1000"]],
    ["only hallucinated labels", "aabb", ["1111", "1011 h", "1010", "1000"]],
    ["one run", "a", ["1", "0"]],
  ])("more votes rank higher with %s", (_, models, rows) => {
    expect(descends(fuse(voteTable(models, rows), { method }).scores)).toBe(true);
  });

  test("a missing vote is worth more than a no, and less than a yes", () => {
    const table = voteTable("aaa", ["111 v", "11. v", "110", "100 h", "010 h", "001", "000"]);
    expect(descends(fuse(table, { method }).scores.slice(0, 3))).toBe(true);
  });
});
