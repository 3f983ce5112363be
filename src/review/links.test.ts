import fc from "fast-check";
import { expect, it } from "vitest";
import { fillBlanks } from "../domain/blanks.js";
import { keepLinks } from "./links.js";

const TEMPLATE = "Lock for [[a]], and end sessions after [[b]].";
const VALUES = { a: "15 minutes", b: "15 minutes" };

it.each([
  [
    "Lock accounts during 15 minutes. End sessions at 15 minutes.",
    "Lock accounts during [[a]]. End sessions at [[b]].",
    [],
  ],
  ["Lock for 1 hour, and end sessions after 15 minutes.", "Lock for 1 hour, and end sessions after [[b]].", ["a"]],
  ["End them after 15 minutes; lock for 15 minutes.", "End them after [[b]]; lock for [[a]].", []],
  ["Count five failures within 15 minutes.", "Count five failures within 15 minutes.", ["a", "b"]],
  ["Lock for 115 minutes, and end sessions after [[b]].", "Lock for 115 minutes, and end sessions after [[b]].", ["a"]],
])("%j keeps the links whose values survive", (edited, template, dropped) =>
  expect(keepLinks(edited, TEMPLATE, VALUES)).toEqual({ template, dropped }),
);

it("keeps a link when the words on both sides of its value change", () =>
  expect(keepLinks("Retain audit data during 1 year at least.", "Keep logs for [[p]].", { p: "1 year" }).template).toBe(
    "Retain audit data during [[p]] at least.",
  ));

it("never changes what an edit says, and leaves an untouched text its template", () => {
  const text = fc
    .array(fc.constantFrom("for", "5", "5 years", "years", "[[a]]", "[[b]]", "[[c]]", ","))
    .map((words) => words.join(" "));
  const values = { a: "5", b: "5 years" };
  fc.assert(
    fc.property(text, text, (template, edited) => {
      expect(fillBlanks(keepLinks(edited, template, values).template, values)).toBe(fillBlanks(edited, values));
      expect(keepLinks(fillBlanks(template, values), template, values)).toEqual({ template, dropped: [] });
    }),
  );
});
