import fc from "fast-check";
import { expect, it } from "vitest";
import { tagged } from "./prompt-text.js";

it("lets no text close its block or open another", () => {
  const piece = fc.constantFrom("<", "/", " ", "description", "CONTROL", "drafts", ">", "\n", "</description>");
  fc.assert(
    fc.property(fc.string({ unit: piece }), fc.string({ unit: piece }), (text, id) => {
      expect(tagged("description", text, id).match(/<\s{0,3}\/?\s{0,3}(description|control|drafts)\b/gi)).toEqual([
        "<description",
        "</description",
      ]);
    }),
  );
});

it("leaves other markup as it is", () => {
  expect(tagged("control", "Escape <script> if a < b.", "V1")).toBe(
    '<control id="V1">\nEscape <script> if a < b.\n</control>',
  );
});
