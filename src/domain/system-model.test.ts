import fc from "fast-check";
import { expect, test } from "vitest";
import { ElementIndex, elementNamed } from "./system-model.js";

const name = fc.constantFrom("Gate", " gate", "Till", "Safe", "e1", "E2");
const names = fc.record({ name, otherNames: fc.array(name, { maxLength: 2 }) });

test("the index finds what a search of the list finds, also after a renaming", () => {
  fc.assert(
    fc.property(fc.array(names, { minLength: 1 }), names, name, (listed, renamed, given) => {
      const elements = listed.map((each, index) => ({ id: `E${index + 1}`, ...each }));
      const index = new ElementIndex(elements);
      index.add(Object.assign(elements[0], renamed));
      expect(index.find(given)).toBe(elementNamed(elements, given));
    }),
  );
});
