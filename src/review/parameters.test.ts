import { expect, test } from "vitest";
import { accept, refusalOf, reviewOf } from "../../test/support/review-state.js";
import { describeDecision } from "./decision.js";
import { listParameters, parameterLabel } from "./parameters.js";

const suggestion = { name: "Period", value: "90 days", source: "common practice" };
const period = (changes) => ({ kind: "parameter", name: "period", ...changes });

function accepted() {
  const review = reviewOf({
    "A#1": [{ text: "Keep logs for [[period]].", title: "Logs for [[period]]", suggestions: [suggestion] }],
    "B#1": ["Erase data after [[period]]."],
    "C#1": [{ text: "Rotate keys.", verification: "Wait [[key age]]." }],
  });
  review.decide([accept("A#1"), accept("B#1"), accept("C#1")]);
  return {
    ...review,
    texts: () =>
      review
        .requirements()
        .slice(0, 2)
        .map(({ text }) => text),
  };
}

test("a value lists every wording that it changes, and is a version by its author", () => {
  const review = accepted();
  const [{ changes }] = review.decide(period({ value: "1 year" }), { by: "Bob" });
  expect(changes).toMatchObject([
    { requirement: "REQ-001", before: { text: "Keep logs for [[period]]." }, after: { title: "Logs for 1 year" } },
    { requirement: "REQ-002", after: { text: "Erase data after 1 year." } },
  ]);
  expect(review.requirements()).toMatchObject([
    { acceptedBy: "Bob", stale: [], blanks: [], versions: [{ by: "Ann" }, { by: "Bob" }] },
    { acceptedBy: "Bob" },
    { acceptedBy: "Ann", blanks: ["key age"] },
  ]);
  expect(listParameters(review.state)).toMatchObject([
    { name: "key age", value: null, uses: [{ candidate: "C#1" }] },
    { name: "period", value: "1 year", source: "review", suggestions: [suggestion], uses: [{}, {}] },
  ]);
});

test("a parameter can be split, joined and emptied", () => {
  const review = accepted();
  review.decide([
    period({ value: "1 year" }),
    period({ value: "30 days", only: ["REQ-002"] }),
    period({ value: "2 years" }),
  ]);
  expect(review.texts()).toEqual(["Keep logs for 2 years.", "Erase data after 30 days."]);
  expect(review.show("B#1").template.text).toBe("Erase data after [[period 2]].");
  review.decide({ kind: "parameter", name: "period 2", rename: "period" });
  expect(review.texts()).toEqual(["Keep logs for 2 years.", "Erase data after 2 years."]);
  expect(listParameters(review.state).map(({ name }) => name)).toEqual(["key age", "period"]);
  review.decide(period({ value: null }));
  expect(review.texts()).toEqual(["Keep logs for [[period]].", "Erase data after [[period]]."]);
  expect(review.requirements().flatMap(({ stale }) => stale)).toEqual([]);
});

test("a list of uses that is out of date is refused", () => {
  const review = accepted();
  expect(refusalOf(() => review.decide(period({ value: "1 year", uses: ["A#1"] })))).toMatchObject({
    code: "conflict",
    fields: { yours: "A#1", theirs: "A#1, B#1" },
  });
  expect(review.decide(period({ value: "1 year", uses: ["B#1", "A#1"] }))).toHaveLength(1);
});

test("an edit keeps a link whose value survives, says when it drops one, and takes a template literally", () => {
  const review = accepted();
  const edit = (candidate, text, template) => ({ kind: "edit", candidate, text, template });
  review.decide([
    period({ value: "1 year" }),
    edit("A#1", "Keep logs during 1 year."),
    edit("B#1", "Erase it after 1 year.", true),
  ]);
  review.decide(period({ value: "2 years" }));
  expect(review.texts()).toEqual(["Keep logs during 2 years.", "Erase it after 1 year."]);
  review.decide(edit("A#1", "Keep logs for ever."));
  expect(review.show("A#1").history.at(-1).summary).toContain("no longer linked to [[period]]");
});

test("a value from reqfuse.yaml makes a requirement stale until someone signs the new wording", () => {
  const review = accepted();
  review.decide({ kind: "set", candidate: "A#1", implementation: "implemented" });
  review.state.parameters = { Period: "6 months" };
  expect(review.requirements()[0]).toMatchObject({ stale: ['The parameter "period" was given a value'] });
  review.decide({ kind: "confirm", candidate: "A#1" }, { by: "Bob" });
  expect(review.requirements()[0]).toMatchObject({
    text: "Keep logs for 6 months.",
    stale: [],
    acceptedBy: "Bob",
    implementation: null,
  });
});

test("a value cannot be undone or redone beneath a later acceptance", () => {
  const review = reviewOf({ "A#1": ["Keep logs for [[period]]."] });
  review.decide([period({ value: "1 year" }), accept("A#1")]);
  expect(() => review.decide({ kind: "undo", decision: 1 })).toThrow(/REQ-001 was accepted with another value/);
  review.decide({ kind: "undo" });
  review.decide(accept("A#1"));
  expect(() => review.decide({ kind: "redo", decision: 1 })).toThrow(/another value/);
  expect(review.requirements()).toMatchObject([{ text: "Keep logs for [[period]].", stale: [] }]);
});

test("an OSCAL control's placeholder is listed until a decision fills it", () => {
  const review = accepted();
  const { controls } = review.state;
  controls.set("A", { ...controls.get("A"), sourceId: "a", text: "Alert {roles}." });
  controls.set("B", { ...controls.get("B"), text: "Train {users}." });
  const unused = () => listParameters(review.state).filter(({ uses }) => uses.length === 0);
  expect(unused()).toMatchObject([{ name: "a roles", value: null }]);
  review.decide({ kind: "parameter", name: "A roles", value: "the duty officer" });
  expect(unused()).toMatchObject([{ name: "a roles", value: "the duty officer" }]);
  expect(() => review.decide({ kind: "parameter", name: "B users", value: "all" })).toThrow("No wording has the blank");
});

test("values that are given together see the edits and renamings between them", () => {
  const review = accepted();
  const made = review.decide([
    period({ value: "1 year" }),
    { kind: "edit", candidate: "C#1", text: "Rotate keys after [[period]].", template: true },
    period({ rename: "age" }),
    { kind: "parameter", name: "age", value: "2 years" },
  ]);
  expect(made.at(-1).changes.map(({ requirement }) => requirement)).toEqual(["REQ-001", "REQ-002", "REQ-003"]);
});

test("a name is shown as it is written, and still matches in any letter case", () => {
  const review = reviewOf({ "A#1": ["Ask again after [[MFA timeout]]."] });
  const listed = () => listParameters(review.state).map(({ name, label }) => [name, label]);
  expect(listed()).toEqual([["mfa timeout", "MFA timeout"]]);
  const [renamed] = review.decide({ kind: "parameter", name: "mfa_timeout", rename: "OTP lifetime" });
  expect(describeDecision(renamed)).toContain("[[OTP lifetime]] in place of [[MFA timeout]]");
  expect(listed()).toEqual([["otp lifetime", "OTP lifetime"]]);
});

test("a control's placeholder is named with the control's id as the catalogue writes it", () => {
  const { state } = reviewOf({ "A#1": ["Keep logs."] });
  const control = { id: "AU-9", sourceId: "au-9", text: "Alert {personnel}." };
  const controls = new Map([[control.id, control]]);
  expect(parameterLabel({ ...state, controls }, "au 9 personnel", [])).toBe("AU-9 personnel");
});
