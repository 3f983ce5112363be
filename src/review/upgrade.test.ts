import { expect, test } from "vitest";
import { reviewOf } from "../../test/support/review-state.js";
import { upgradeDecisions } from "./upgrade.js";

const grounds = { controls: { A: "" }, passages: [], parameters: {} };
const accept = { kind: "accept", candidate: "A#1", requirement: "REQ-001", grounds, variants: [] };

function upgraded(entries) {
  const review = reviewOf({
    "A#1": [
      { text: "Keep logs for [[p]].", title: "First", verification: "Look." },
      { text: "Keep logs for [[p]].", title: "Second", verification: "Ask." },
    ],
    "B#1": ["Retain logs."],
  });
  const { state } = review;
  const log = entries.map((entry, index) => ({
    ...{ number: index + 1, by: "Ann", at: "2026-01-01T00:00:00.000Z", batch: `b${index}` },
    subjects: [entry.candidate, entry.other].filter(Boolean),
    ...entry,
  }));
  const proposals = [...state.review.candidates.values()].map((candidate) => structuredClone(candidate));
  const sources = { proposals, aliases: [], statements: [...state.statements.values()], passages: [], parameters: {} };
  state.review.append(JSON.parse(JSON.stringify(upgradeDecisions(log, { project: "p", ...sources }))));
  return review;
}

test("a requirement keeps its wording, details, duplicates and status, and its editors are named", () => {
  const review = upgraded([
    accept,
    { kind: "set", candidate: "A#1", implementation: "implemented" },
    { kind: "duplicate-of", candidate: "B#1", other: "A#1", controlText: "" },
    { kind: "edit", candidate: "A#1", text: "Hold logs for [[p]].", title: "Mine", variants: [] },
    { kind: "lead", candidate: "A#1", statement: "A#1.2" },
    { kind: "parameter", name: "P", value: "1 year", by: "Bob" },
  ]);
  expect(review.requirements()).toMatchObject([
    {
      ...{ id: "REQ-001", key: "REQ-001", text: "Hold logs for 1 year.", title: "Mine", verification: "Ask." },
      ...{ implementation: "implemented", controls: ["A", "B"], stale: [], acceptedBy: "Bob" },
    },
  ]);
  expect(review.state.review.log[0].wording.text).toBe("Keep logs for [[p]].");
});

test("an undo that format 1 allowed beneath a parameter has the effect that it had", () => {
  const review = upgraded([
    accept,
    { kind: "edit", candidate: "A#1", text: "Hold logs for [[p]].", variants: [] },
    { kind: "parameter", name: "p", value: "1 year" },
    { kind: "undo", decision: 2 },
  ]);
  expect(review.requirements()).toMatchObject([{ text: "Keep logs for 1 year.", stale: [] }]);
});

test("a reason that said already covered becomes that kind", () => {
  const reject = (candidate, reason) => ({ kind: "reject", candidate, reason, reopened: [] });
  const review = upgraded([reject("A#1", "Already covered by the policy"), reject("B#1", "Wrong")]);
  expect(["A#1", "B#1"].map((id) => review.show(id).decided.alreadyCovered)).toEqual([true, undefined]);
});
