import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { accept, duplicate, exclude, refusalOf, reviewOf } from "../../test/support/review-state.js";
import { ReqfuseError } from "../domain/errors.js";
import { Inspector } from "../ranking/inspector.js";
import { rank } from "../ranking/queue.js";
import { countCandidates, requirementsOf } from "../specification/requirements.js";
import { accountForControls } from "./coverage.js";

const fresh = () =>
  reviewOf({
    "A#1": ["Log for [[p]].", "Sign for [[p]]."],
    "A#2": [{ text: "Encrypt.", otherControls: ["B"] }, "Hash."],
    "B#1": ["Erase after [[p]]."],
    "B#2": ["Lock."],
  });

const statuses = (review) => ["A#1", "A#2", "B#1"].map((id) => review.show(id).status);
const applicable = (control) => ({ kind: "applicable", control });

describe("undo", () => {
  test("takes back what it names, and redo restores it", () => {
    const review = fresh();
    review.decide(accept("A#1"), { by: "Bob", batch: "first" });
    review.decide(accept("A#2"));
    review.decide(accept("B#1"));
    review.decide({ kind: "undo", decision: 2 });
    expect(() => review.decide({ kind: "undo", decision: 2 })).toThrow(/no decision to undo/);
    review.decide({ kind: "undo", by: "Bob" });
    expect(statuses(review)).toEqual(["open", "open", "accepted"]);
    review.decide({ kind: "redo" });
    expect(statuses(review)).toEqual(["accepted", "open", "accepted"]);
    review.decide([
      { kind: "undo", decision: 4 },
      { kind: "undo", batch: "first" },
    ]);
    expect(statuses(review)).toEqual(["open", "accepted", "accepted"]);
    expect(review.show("A#2").requirement).toBe("REQ-002");
  });

  test("and redo are refused where they would contradict a later decision", () => {
    const review = fresh();
    review.decide([exclude("B"), applicable("B"), accept("B#1")]);
    expect(refusalOf(() => review.decide({ kind: "undo", decision: 2 }))).toMatchObject({
      code: "conflict",
      fields: { candidate: "B#1", decisions: [3, 1] },
    });
    review.decide({ kind: "undo", decision: 3 });
    review.decide({ kind: "reject", candidate: "B#1" });
    expect(refusalOf(() => review.decide({ kind: "redo", decision: 3 })).fields.decisions).toEqual([5]);
  });

  test("of an edit keeps the acceptance of those words from being redone", () => {
    const review = fresh();
    review.decide([{ kind: "edit", candidate: "B#2", text: "Bolt." }, accept("B#2")]);
    review.decide({ kind: "undo" });
    expect(() => review.decide({ kind: "redo", decision: 2 })).toThrow(/Decision 1 .* Redo it first/);
  });
});

test("rewording a duplicate is in the history of the requirement that loses its control", () => {
  const review = fresh();
  review.decide([accept("A#1"), duplicate("B#2", "A#1")]);
  expect(review.requirements()[0].controls).toEqual(["A", "B"]);
  review.decide({ kind: "edit", candidate: "B#2", text: "Bolt." });
  expect(review.requirements()[0].controls).toEqual(["A"]);
  expect(review.state.review.decisionsOn(["A#1"]).at(-1).kind).toBe("edit");
});

test("a duplicate does not cover a control that was excluded since, nor is anything under it unread", () => {
  const review = fresh();
  review.decide([duplicate("B#1", "A#1"), exclude("B"), accept("A#1")]);
  expect(review.requirements()[0].controls).toEqual(["A"]);
  expect(review.controls()[1]).toMatchObject({ coverage: "not-applicable", requirements: [], unread: 0 });
  expect(countCandidates(review.state)).toMatchObject({ open: 3, unread: 2 });
  review.decide(applicable("B"));
  expect(review.controls()[1]).toMatchObject({ coverage: "covered", ruledApplicableBy: "Ann" });
});

const id = fc.constantFrom("A#1", "A#2", "B#1", "B#2", "A#3");
const control = fc.constantFrom("A", "B");
const kind = (...kinds) => fc.constantFrom(...kinds);
const request = fc.oneof(
  fc.record({ kind: kind("accept", "accept", "accept", "reject", "reopen", "defer"), candidate: id }),
  fc.record({ kind: kind("duplicate-of", "duplicate-of", "merge"), candidate: id, other: id }),
  fc.record({ kind: kind("retire"), candidate: id, reason: kind("Gone.") }),
  fc.record({ kind: kind("split"), candidate: id, statements: fc.tuple(kind("A#1.1", "A#2.2")) }),
  fc.record({ kind: kind("trace"), candidate: id, control }),
  fc.record({ kind: kind("lead"), candidate: id, statement: kind("A#1.2", "A#2.2"), adopt: fc.boolean() }),
  fc.record({ kind: kind("edit"), candidate: id, text: fc.constantFrom("New.", "New [[p]].") }),
  fc.record({
    kind: kind("parameter"),
    name: kind("p"),
    value: kind("1", "2", null),
    only: fc.option(fc.tuple(id), { nil: undefined }),
  }),
  fc.oneof(control.map(exclude), control.map(applicable)),
  fc.record({
    kind: kind("undo", "undo", "redo"),
    decision: fc.option(fc.integer({ min: 1, max: 12 }), { nil: undefined }),
  }),
  fc.record({ kind: kind("undo", "redo") }),
);

const readings = (state, inspector = new Inspector(state)) => [
  rank(state, inspector, {}).items,
  requirementsOf(state),
  accountForControls(state),
];

test("whatever is decided, undone and redone, the record agrees with itself", () => {
  const property = fc.property(fc.array(request, { minLength: 10, maxLength: 50, size: "max" }), (requests) => {
    const { state, ...review } = fresh();
    const inspector = new Inspector(state);
    const snapshot = (of = state.review) => JSON.stringify([...of.candidates].sort());
    for (const each of requests) {
      const before = snapshot();
      try {
        review.decide(each);
      } catch (error) {
        if (!(error instanceof ReqfuseError)) throw error;
        expect(snapshot()).toBe(before);
        continue;
      }
      const requirements = review.requirements();
      const uncached = { ...state, review: state.review.copy() };
      expect(readings(state, inspector)).toEqual(readings(uncached));
      for (const { id, coverage, requirements: traced } of review.controls()) {
        const ruling = state.review.log.findLast(
          (entry) => state.review.stands(entry) && entry.subjects[0] === `control ${id}`,
        );
        const tracing = requirements.filter(({ controls }) => controls.includes(id)).map(({ id }) => id);
        expect(traced).toEqual(tracing);
        if (ruling?.kind === "not-applicable") expect([coverage, tracing]).toEqual(["not-applicable", []]);
        else expect(coverage).toBe(tracing.length > 0 ? "covered" : "open");
      }
      for (const { text, controls, stale, versions } of requirements) {
        expect([versions.at(-1).text, stale, controls.length > 0]).toEqual([text, [], true]);
      }
      for (const { id, status, duplicateOf = "" } of state.review.candidates.values()) {
        const listed = state.review.find(duplicateOf)?.duplicates.some((duplicate) => duplicate.id === id) ?? false;
        expect(listed).toBe(status === "duplicate");
      }
    }
    const { review: proposed } = fresh().state;
    proposed.append(JSON.parse(JSON.stringify(state.review.log)));
    expect(JSON.parse(snapshot(proposed))).toEqual(JSON.parse(snapshot()));
  });
  fc.assert(property);
});

test("a series of undos is all or none, and a later request sees its effect", () => {
  const review = fresh();
  for (const id of ["A#1", "A#2", "B#1"]) review.decide(accept(id));
  const undo = (decision) => ({ kind: "undo", decision });
  expect(() => review.decide([undo(1), undo(2), undo(9)])).toThrow(/no decision to undo/);
  expect(statuses(review)).toEqual(["accepted", "accepted", "accepted"]);
  const [, , deferral] = review.decide([undo(1), undo(2), { kind: "defer", candidate: "A#1" }]);
  expect(deferral.requirement).toBeUndefined();
  expect(statuses(review)).toEqual(["deferred", "open", "accepted"]);
});
