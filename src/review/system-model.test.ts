import fc from "fast-check";
import { expect, test } from "vitest";
import { reviewOf } from "../../test/support/review-state.js";
import { ReqfuseError } from "../domain/errors.js";
import { elementNamed } from "../domain/system-model.js";
import { systemModelOf } from "./system-model.js";
import { findElement } from "./system-parts.js";
import { scopeOf } from "./wording.js";

const element = (id, zone) => ({ id, name: `Name ${id}`, otherNames: [], kind: "device", zone, passages: [id] });
const flow = (id, from, to) => ({ id, from, to, label: id, passages: [] });
const MADE = {
  elements: [element("E1", "North"), element("E2", "North"), element("E3", "South")],
  flows: [flow("F1", "E1", "E2"), flow("F2", "E2", "E3")],
  threats: [
    {
      id: "T1",
      title: "Theft",
      attacker: "",
      entryPoint: "",
      consequence: "",
      elements: ["E1", "E3"],
      severity: "low",
    },
  ],
  questions: [],
};

const anElement = fc.constantFrom("E1", "E2", "E3", "EA1");
const aName = fc.constantFrom("Gate", "Till", "Name E1");
const aZone = fc.constantFrom("North", "South", "West");
const of = (kind, fields) => fc.record({ kind: fc.constant(kind), ...fields });
const requests = fc.array(
  fc.oneof(
    of("element", { element: fc.option(anElement, { nil: undefined }), name: aName, zone: aZone }),
    of("join", { element: anElement, other: anElement }),
    of("zone", { zone: aZone, name: aZone }),
    of("flow", { from: anElement, to: anElement, label: aName }),
    of("threat", { threat: fc.constant("T1"), elements: fc.array(anElement, { maxLength: 2 }) }),
    of("remove", { part: fc.oneof(anElement, fc.constantFrom("F1", "T1")) }),
  ),
);

test("after any corrections, every link and name leads to the right element, and undoing them all restores the model", () => {
  const holds = (given) => {
    const { state, decide } = reviewOf({ "A#1": ["Lock it."] }, { "A#1": { elements: ["E1", "E2"] } });
    state.system = structuredClone(MADE);
    const made = given.flatMap((request) => {
      try {
        return decide(request);
      } catch (error) {
        if (error instanceof ReqfuseError) return [];
        throw error;
      }
    });
    const { elements, flows, threats } = systemModelOf(state);
    const linked = scopeOf(state, state.review.find("A#1")).elements;
    const links = [
      ...flows.flatMap(({ from, to }) => [from, to]),
      ...threats.flatMap((each) => each.elements),
      ...linked,
    ];
    expect(elements.map(({ id }) => id)).toEqual(expect.arrayContaining(links));
    expect(new Set(elements.map(({ name }) => name)).size).toBe(elements.length);
    for (const name of ["E2", "EA1", "gate", "Till", "Name E1", "Name E3", "North"])
      expect(findElement(state, name)).toEqual(elementNamed(elements, name));

    for (const { number } of made.reverse()) decide({ kind: "undo", decision: number });
    expect(systemModelOf(state)).toEqual(MADE);
  };
  fc.assert(fc.property(requests, holds));
});
