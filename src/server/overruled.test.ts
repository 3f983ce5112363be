import { expect, test } from "vitest";
import { overrulingsOf } from "./overruled.js";

/** The numbers of each of ana's decisions that was overruled, and of the one that did it. */
function overruled(...decisions) {
  const history = decisions.map(([by, kind, fields], index) => ({
    ...{ number: index + 1, by, kind, candidate: "A#1", subjects: ["A#1"], undone: false },
    ...fields,
  }));
  return overrulingsOf(history, "ana").map(({ yours, theirs }) => [yours.number, theirs.number]);
}

test("a person is overruled by another's decision on the same matter", () => {
  const edit = ["bo", "edit", { rewording: {} }];
  expect(overruled(["ana", "accept"], edit, edit)).toEqual([[1, 2]]);
  expect(overruled(["ana", "set", { owner: "x" }], ["bo", "set", { owner: null }])).toEqual([[1, 2]]);
  expect(overruled(["ana", "reject", { undone: true }], ["bo", "undo", { decision: 1 }])).toEqual([[1, 2]]);
});

test("and on a trace, an answer or the system's name", () => {
  const [a, b] = ["A", "B"].map((control) => ({ control }));
  expect(overruled(["ana", "trace", a], ["bo", "untrace", b], ["bo", "untrace", a])).toEqual([[1, 3]]);
  for (const [kind, field] of [
    ["answer", "text"],
    ["name-system", "name"],
  ]) {
    const history = ["ana", "bo"].map((by, index) => ({ number: index + 1, by, kind, [field]: by, subjects: [kind] }));
    expect(overrulingsOf(history, "ana")).toMatchObject([{ theirs: { by: "bo" } }]);
  }
});

test("and on a correction to the system model, field by field", () => {
  const original = { id: "E1" };
  const onElement = (...decisions) =>
    overrulingsOf(
      decisions.map(([by, kind, fields], index) => ({ number: index + 1, by, kind, subjects: ["E1"], ...fields })),
      "ana",
    ).map(({ theirs }) => theirs.number);
  const correct = (by, changes) => [by, "element", { original, changes }];
  expect(
    onElement(correct("ana", { zone: "DMZ" }), correct("bo", { name: "Hub" }), correct("bo", { zone: "LAN" })),
  ).toEqual([3]);
  expect(onElement(correct("ana", { zone: "DMZ" }), ["bo", "remove", { part: "E1" }])).toEqual([2]);
});

test("and not by one that repeats their value or their trace", () => {
  const [value, trace] = [
    { name: "timeout", value: "5 min" },
    { control: "A", partial: false },
  ];
  expect(
    overruled(["ana", "parameter", value], ["bo", "parameter", value], ["bo", "parameter", { ...value, value: "1 h" }]),
  ).toEqual([[1, 3]]);
  expect(
    overruled(["ana", "trace", trace], ["bo", "trace", trace], ["bo", "trace", { ...trace, partial: true }]),
  ).toEqual([[1, 3]]);
});

test("and not by their own, by one on another matter, or by one that builds on theirs", () => {
  expect(overruled(["ana", "accept"], ["ana", "reject"])).toEqual([]);
  expect(overruled(["ana", "accept"], ["bo", "reject", { undone: true }])).toEqual([]);
  expect(overruled(["ana", "accept"], ["bo", "reject", { candidate: "A#2" }])).toEqual([]);
  expect(overruled(["ana", "set", { owner: "x" }], ["bo", "set", { priority: "low" }])).toEqual([]);
  const [undo, redo] = ["undo", "redo"].map((kind) => (by) => [by, kind, { decision: 1 }]);
  expect(overruled(["ana", "accept", { undone: true }], undo("bo"), redo("bo"), undo("ana"))).toEqual([]);
  expect(overruled(["ana", "defer"], ["ana", "edit"], ["bo", "accept"])).toEqual([]);
});

test("nor by a colleague who decides the same, though they still are by the next who does not", () => {
  for (const same of [["accept"], ["reject"], ["duplicate-of", { other: "A#2" }], ["set", { owner: "x" }]])
    expect(overruled(["ana", ...same], ["bo", ...same])).toEqual([]);
  expect(overruled(["ana", "accept"], ["bo", "edit"])).toEqual([]);
  expect(overruled(["ana", "accept"], ["bo", "accept"], ["cy", "reject"])).toEqual([[1, 3]]);
  expect(overruled(["ana", "accept"], ["bo", "accept", { text: "Other words." }])).toEqual([[1, 2]]);
  expect(overruled(["ana", "duplicate-of", { other: "A#2" }], ["bo", "duplicate-of", { other: "A#3" }])).toEqual([
    [1, 2],
  ]);
});
