import { describe, expect, test } from "vitest";
import { caseOfTable, syntheticTable } from "../../../test/support/review-case.js";
import { voteTable } from "../../../test/support/votes.js";
import { isUnread } from "../../review/candidate.js";
import { decide } from "../../review/decide.js";
import { mean } from "../../stats/descriptive.js";
import { Inspector } from "../inspector.js";
import { rank } from "../queue.js";
import { scorePartsOf } from "../score-parts.js";
import { SimulatedReviewer } from "../simulation.js";
import { pollOf } from "../votes.js";
import { adviceOf } from "./advice.js";

function reviewOf(table, options = {}) {
  const { state, judgments } = caseOfTable(table, options);
  options.prepare?.(state);
  const [inspector, reviewer] = [new Inspector(state), new SimulatedReviewer(state, judgments)];
  const ranking = () => rank(state, inspector, {});
  const read = (items) => {
    for (const item of items) reviewer.read(item);
  };
  return {
    ranking,
    advice: () => adviceOf(state, ranking()),
    state,
    readTop: (count) => read(ranking().items.filter(isUnread).slice(0, count)),
    readIds: (ids) => read(ranking().items.filter(({ id }) => ids.includes(id))),
    idOf: (row) => ranking().items.find(({ lead }) => lead.startsWith(`u${row} `)).id,
    decide: (request) => decide(state, [request], { by: "test", at: "", batch: String(state.review.revision) }),
  };
}

test("a review goes from too early, through reading on, to a fair stop", () => {
  const review = reviewOf(syntheticTable({ skills: [4, 4, 4] }));
  review.readTop(14);
  expect(review.advice()).toMatchObject({ remaining: null, reason: expect.stringContaining("1 more candidate") });
  review.readTop(30);
  expect(review.advice()).toMatchObject({ reason: null, enough: false, unproposed: null });
  expect(review.advice().sentences[1]).toMatch(/^Keep reading/);

  review.readTop(review.advice().unread - 30);
  expect(review.advice().enough).toBe(false);
  review.readIds(review.advice().sample);
  const { enough, found, remaining, sentences } = review.advice();
  expect([enough, sentences[1]]).toEqual([true, expect.stringContaining("a reasonable point to stop")]);

  review.readTop(Infinity);
  const end = review.advice();
  expect(end).toMatchObject({ unread: 0, sample: [], remaining: { low: 0, likely: 0, high: 0 } });
  expect(end.found - found).toBeLessThanOrEqual(remaining.high);
});

describe("the sample", () => {
  test("shrinks as it is decided, and a deferred member is replaced", () => {
    const review = reviewOf(syntheticTable());
    review.readTop(30);
    const [first, second, ...rest] = review.advice().sample;
    review.readIds([first]);
    expect(review.advice().sample).toEqual([second, ...rest]);
    review.decide({ kind: "defer", candidate: second });
    expect(review.advice().sample).toEqual([...rest, expect.any(String)]);
  });

  test("can be finished when the tail is all variants, though deciding one moves it up the queue", () => {
    const prepare = ({ review }) => {
      const [parent, ...rest] = review.candidates.values();
      for (const candidate of rest.slice(60)) candidate.variantOf = parent.id;
    };
    const review = reviewOf(syntheticTable(), { prepare });
    review.readTop(70);
    review.readIds(review.advice().sample);
    expect(review.advice().sample.length).toBeLessThan(4);
  });

  test("favours no part of the tail, and is not used up by reading past a skipped candidate", () => {
    const depths = Array.from({ length: 12 }, (_, seed) => {
      const review = reviewOf(syntheticTable(), { seed });
      review.readIds(
        review
          .ranking()
          .items.slice(1, 80)
          .map(({ id }) => id),
      );
      const open = review.ranking().items.filter(isUnread);
      return review.advice().sample.map((id) => open.findIndex((item) => item.id === id) / open.length);
    }).flat();
    expect(depths.length).toBeGreaterThan(12 * 12);
    expect(mean(depths)).toBeCloseTo((0.1 + 1) / 2, 1);
  });
});

test("a candidate that is accepted as a risk counts as read on the curve, as it does in the advice", () => {
  const review = reviewOf(voteTable("ab", ["11 v", "10 v"]));
  const risk = { kind: "accept-risk", reason: "Too costly.", owner: "Operations", reviewBy: "2999-01-01" };
  decide(review.state, [{ ...risk, subject: review.idOf(0) }], {
    by: "Ann",
    at: "2026-01-01T00:00:00.000Z",
    batch: "1",
  });
  expect(review.advice()).toMatchObject({ curve: [0], unread: 1 });
});

test("the curve, the bare controls and the best run follow the decisions that stand", () => {
  const review = reviewOf(voteTable("abc", ["100 v X", "110 v X", "001 v X", "010 v X", "010 h Y", "001 v Z"]));
  const [one, two, three, four, five, six] = [0, 1, 2, 3, 4, 5].map(review.idOf);
  review.readIds([one]);
  review.readIds([five]);
  review.readIds([two, three]);
  review.decide({ kind: "duplicate-of", candidate: four, other: three });
  review.decide({ kind: "duplicate-of", candidate: review.idOf(4), other: one });
  review.decide({ kind: "undo" });
  review.readIds([six]);
  review.decide({ kind: "reopen", candidate: six });
  const { curve, bareControls, bestRun } = review.advice();
  expect([curve, bareControls]).toEqual([
    [1, 1, 2, 3, 3],
    ["Y", "Z"],
  ]);
  expect(bestRun).toMatchObject({ found: 2, missed: 1 });

  // The second run drafted only duplicates of two requirements, and so found them.
  review.decide({ kind: "duplicate-of", candidate: five, other: one });
  expect(review.advice().bestRun).toEqual({ run: "b1", found: 3, missed: 0 });
});

test("what no run proposed is Chao2's estimate from the accepted", () => {
  const review = reviewOf(voteTable("aaa", ["100 v", "010 v", "001 v", "110 v", "111 v", "100 h"]));
  review.readTop(Infinity);
  expect(review.advice().unproposed).toMatchObject({ atLeast: ((2 / 3) * 3 ** 2) / 2, nextRun: 3 / 3 });
});

test("a run for gaps is no second sample of what there is to find", () => {
  const prepare = (state) => Object.assign(state.runs[1], { viewpoint: "gaps" });
  const review = reviewOf(voteTable("aa", ["10 v", "10 v", "10 v", "01 v", "01 v"]), { prepare });
  review.readTop(Infinity);
  expect(review.advice()).toMatchObject({ unproposed: null, bestRun: { missed: 2 } });
});

test.each([
  [{ kind: "defer" }],
  [{ kind: "reject", alreadyCovered: true }],
  [{ kind: "duplicate-of", other: "first" }],
])("%j teaches nothing", (request) => {
  const review = reviewOf(voteTable("ab", ["11 v", "10 v", "01 h"]));
  review.readTop(1);
  const before = review.ranking().fusion;
  review.decide({ ...request, ...(request.other && { other: review.idOf(0) }), candidate: review.idOf(2) });
  expect(review.ranking().fusion).toEqual(before);
  review.decide({ kind: "reject", candidate: review.idOf(2) });
  expect(review.ranking().fusion.weights.b).toBeLessThan(before.weights.b);
});

test("a poor verdict sinks what every run drafted, and the parts of its score say so", () => {
  const review = reviewOf(voteTable("aabb", ["1111 h", "1000 v"]), { validities: [0.05, 0.7] });
  const ranking = review.ranking();
  expect(ranking.items.map(({ support }) => support.yes)).toEqual([1, 4]);
  expect(scorePartsOf(pollOf(review.state), ranking, ranking.items[1])).toEqual({
    models: ["a", "b"].map((model) => ({ model, yes: 2, cast: 2, adds: 0.5 })),
    missing: 0,
    severity: 0,
    evidence: expect.closeTo((0.1 / 0.7) ** 1.5 - 1, 9),
  });
});
