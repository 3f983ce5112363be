import { describe, expect, test } from "vitest";
import { accept, duplicate, exclude, reviewOf } from "../../test/support/review-state.js";

const [READ, WRITE] = ["Clerks shall have read access.", "Clerks shall have write access."];

const merged = () =>
  reviewOf(
    {
      "A#1": [READ, { text: WRITE, title: "Write" }, "clerks shall  have read access", "Clerks may read.", WRITE],
      "B#1": ["Backups shall be encrypted."],
    },
    { "A#1": { covered: ["A#1.4"] } },
  );

describe("a wording that nobody has read", () => {
  test.each([
    [[accept("A#1")]],
    [[{ kind: "reject", candidate: "A#1" }]],
    [[duplicate("A#1", "B#1")]],
    [[accept("B#1"), { kind: "merge", candidate: "B#1", other: "A#1" }]],
  ])("outlasts %j, and one decision dismisses it", (requests) => {
    const review = merged();
    review.decide(requests);
    const tail = () => review.queue().filter(({ section }) => section === "variant");
    expect(tail()).toMatchObject([{ id: "A#2", text: WRITE, title: "Write", statements: ["A#1.2", "A#1.5"] }]);
    expect(review.show("A#2").neighbour.id).toBe(review.show("A#1").id);
    review.decide(duplicate("A#2", "A#1"));
    expect(tail()).toEqual([]);
  });

  test("is shown with a diff, and stays out of the queue once it is dismissed", () => {
    const review = merged();
    const unread = review.show("A#1").members.filter(({ covered }) => !covered);
    expect(unread.map(({ id }) => id)).toEqual(["A#1.2", "A#1.5"]);
    expect(unread[0].diff.filter(({ change }) => change !== "same").map(({ text }) => text)).toEqual(["read", "write"]);
    review.decide([accept("A#1", { dismissed: ["A#1.2"] }), { kind: "edit", candidate: "A#1", text: "Clerks read." }]);
    expect(review.queue()).toHaveLength(2);
  });

  test("is never the text that an editor replaced", () => {
    const review = reviewOf({ "A#1": [READ] });
    review.decide([{ kind: "edit", candidate: "A#1", text: WRITE }, accept("A#1")]);
    expect(review.queue()).toHaveLength(1);
  });
});

test("a merger's neighbour keeps its rank", () => {
  const review = reviewOf({ "A#1": [READ], "A#2": [WRITE] }, { "A#2": { neighbour: "A#1" } });
  review.decide(accept("A#1"));
  expect(review.show("A#2")).toMatchObject({ section: "main", neighbour: { requirement: "REQ-001", text: READ } });
});

describe("a candidate", () => {
  const severity = { level: "high", reason: "Money." };
  const spanning = () =>
    reviewOf(
      {
        "A#1": [{ text: READ, otherControls: ["B"], elements: ["e1"], threats: ["t1"], severity }],
        "B#1": ["Backups shall be encrypted.", "Backups shall be encrypted."],
        "GEN#1": ["Cranes shall be locked."],
      },
      { "A#1": { elements: ["e2"] } },
    );

  test("has its proposal's details, else its lead's, and traces to each control that applies", () => {
    const review = spanning();
    const elements = [{ id: "e2", name: "Portal", otherNames: [], zone: "", passages: [] }];
    review.state.system = { ...review.state.system, elements, threats: [{ id: "t1", elements: [] }] };
    expect(review.queue().find(({ id }) => id === "A#1")).toMatchObject({
      ...{ controls: ["A", "B"], elements: ["e2"], threats: ["t1"] },
      ...{ severity: "high", severityReason: "Money." },
    });
    expect(review.controls().map(({ unread }) => unread)).toEqual([1, 2]);
    review.decide([exclude("A"), accept("A#1")]);
    expect(review.requirements()).toMatchObject([{ controls: ["B"], elements: ["e2"], severity }]);
  });

  test("may answer no control, or be merged across controls", () => {
    const review = spanning();
    expect(review.queue().at(-1)).toMatchObject({ id: "GEN#1", section: "unfiled", controls: [] });
    review.decide([accept("GEN#1"), { kind: "add", control: "GEN", text: "Mine." }]);
    review.decide({ kind: "merge", candidate: "GEN#1", other: "B#1" });
    expect(review.requirements()).toMatchObject([{ controls: ["B"] }, { candidate: "GEN#2", controls: [] }]);
  });

  test("gets a no from each run that answered any of its controls, unless that run looked for gaps", () => {
    const review = spanning();
    const answer = (run, control, outcome = "drafted") => ({ run, control, outcome, edition: 1 });
    const { state } = review;
    state.runs.push({ id: "gaps", model: "m", viewpoint: "gaps" }, { id: "down", model: "dead" });
    state.answers = new Map([
      ["A", [answer("r1", "A"), answer("gaps", "A"), answer("down", "A", "failed")]],
      ["B", [answer("r2", "B")]],
      ["", [answer("r1", "")]],
    ]);
    const votes = (id) => review.show(id).votes.map(({ vote }) => vote);
    expect(votes("A#1")).toEqual(["yes", "no", "missing", "missing"]);
    expect(votes("GEN#1")).toEqual(["yes", "missing", "missing", "missing"]);
    const { score } = review.show("A#1");
    state.runs.pop();
    expect(review.show("A#1").score).toBe(score);
  });
});
