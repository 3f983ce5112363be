import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { anyVoteTable, voteTable } from "../../test/support/votes.js";
import { fuse } from "./fuse.js";
import { displayOrder } from "./order.js";

const logOddsRatio = (tpr, fpr) => Math.log((tpr * (1 - fpr)) / (fpr * (1 - tpr)));

describe("uniform", () => {
  test("scores the share of runs, whichever models they are", () => {
    const { scores } = fuse(voteTable("abbccc", ["111111", "111000", "000111"]), { method: "uniform" });
    expect([...scores]).toEqual([1, 0.5, 0.5]);
  });

  test("counts a missing vote as the table's share of yes", () => {
    const { scores } = fuse(voteTable("aaaa", ["1...", "1000"]), { method: "uniform" });
    expect(scores[0]).toBeCloseTo((1 + 3 * (2 / 5)) / 4, 10);
  });

  test("tells apart patterns too many for one double to number", () => {
    const models = String.fromCharCode(...Array.from({ length: 70 }, (_, at) => 0x100 + at));
    const rows = [69, 70, 1, 2].map((yes) => "1".repeat(yes).padStart(70, "0"));
    const { scores } = fuse(voteTable(models, rows), { method: "uniform" });
    expect([...scores].map((score) => Math.round(score * 70))).toEqual([69, 70, 1, 2]);
  });
});

describe("naive-bayes", () => {
  const method = "naive-bayes";

  test("follows the paper's formula, and keeps a weight's sign", () => {
    const { weights, scores } = fuse(voteTable("aab", ["110 v", "100 v", "011 h", "001 h", "001 h"]), { method });
    expect(weights.a).toBeCloseTo(logOddsRatio(3.5 / 5, 1.5 / 7), 12);
    expect(weights.b).toBeCloseTo(logOddsRatio(0.5 / 3, 3.5 / 4), 12);
    expect(scores[2]).toBeCloseTo(weights.a + weights.b, 9);
  });

  test("fits on cast votes only, and has a silence term only for runs that answered", () => {
    const { weights, scores } = fuse(voteTable("aa", ["11 v", "1. v", "10 h", "00 h"]), { method });
    const [tpr, fpr] = [3.5 / 4, 1.5 / 5];
    expect(weights.a).toBeCloseTo(logOddsRatio(tpr, fpr), 12);
    expect(scores[2] - scores[1]).toBeCloseTo(Math.log((1 - tpr) / (1 - fpr)), 9);
  });

  test("never takes an unlabelled candidate as hallucinated", () => {
    const labelled = ["11 v", "10 v", "01 h", "00 h"];
    const weightsOf = (rows) => fuse(voteTable("aa", rows), { method }).weights;
    expect(weightsOf([...labelled, "11", "11"])).toEqual(weightsOf(labelled));
  });

  test("says so when it has too few labels to fit", () => {
    expect(fuse(voteTable("ab", ["11 v", "10"]), { method })).toMatchObject({
      weights: { a: 0.5, b: 0.5 },
      note: expect.stringContaining("needs both"),
    });
  });
});

describe("dawid-skene", () => {
  const method = "dawid-skene";

  test("is Naive Bayes when every label is known", () => {
    const table = voteTable("aab", ["111 v", "101 v", "110 v", "010 h", "001 h", "000 h"]);
    expect(fuse(table, { method }).scores).toEqual(fuse(table, { method: "naive-bayes" }).scores);
  });

  test("finds the run that disagrees, without labels", () => {
    const rows = Array.from({ length: 40 }, (_, row) => (row % 2 ? "111" : "000") + (row % 4 < 2 ? "1" : "0"));
    const { weights } = fuse(voteTable("abcd", rows), { method });
    expect(weights.d).toBeLessThan(weights.a / 100);
  });

  test("never counts a vote against a candidate", () => {
    fc.assert(
      fc.property(anyVoteTable(), (table) =>
        Object.values(fuse(table, { method }).weights).every((weight) => weight > 0),
      ),
    );
  });
});

describe("fixed weights", () => {
  test("give back the scores of the fit that they came from", () => {
    fc.assert(
      fc.property(anyVoteTable(), fc.constantFrom("uniform", "naive-bayes", "dawid-skene"), (table, method) => {
        const fitted = fuse(table, { method });
        expect(fuse(table, { weights: fitted }).scores).toEqual(fitted.scores);
      }),
    );
  });

  test("tie sums that are equal as decimals", () => {
    const { scores } = fuse(voteTable("abc", ["110", "001"]), { weights: { weights: { a: 0.1, b: 0.2, c: 0.3 } } });
    expect([...scores]).toEqual([0.3, 0.3]);
  });

  test("must cover every model", () => {
    expect(() => fuse(voteTable("ab", ["11"]), { weights: { weights: { a: 1 } } })).toThrow(
      /no weight for the model "b"/,
    );
  });
});

describe("a method of the caller's own", () => {
  const own = (fit) => ({ name: "own", summary: "", supervised: false, voters: "id", fit: () => fit });

  test("may weigh each run and the evidence", () => {
    const table = { ...voteTable("aa", ["10", "01", "01"]), evidence: Float64Array.of(0, 0, Math.log(1.5)) };
    const fusion = fuse(table, { method: own({ weights: [1, 2], evidence: 2 }) });
    expect(fusion).toMatchObject({
      method: "own",
      weights: { a0: 1, a1: 2 },
      scores: Float64Array.of(1, 2, 2 * 1.5 ** 2),
    });
  });

  test("is refused if its scores are not numbers", () => {
    const method = own({ weights: [Number.NaN] });
    expect(() => fuse(voteTable("a", ["1"]), { method })).toThrow(/finite score/);
  });
});

test("an unknown method is refused with the list of methods", () => {
  expect(() => fuse(voteTable("a", ["1"]), { method: "borda" })).toThrow(/"borda".*uniform, naive-bayes/);
});

test("ties are shown in an order that is neither the input's nor the keys'", () => {
  const keys = Array.from({ length: 30 }, (_, at) => `key ${at + 10}`);
  const shown = (keys, seed = 0) => {
    const scores = keys.map((key) => Number(key === "key 25"));
    return displayOrder(scores, keys, { seed }).map((row) => keys[row]);
  };
  expect(shown(keys)[0]).toBe("key 25");
  expect(shown(keys.toReversed())).toEqual(shown(keys));
  expect(shown(keys).slice(1)).not.toEqual(shown(keys).slice(1).sort());
  expect(shown(keys, 1)).not.toEqual(shown(keys));
});
