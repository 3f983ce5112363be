import fc from "fast-check";
import { expect, it } from "vitest";
import { wordDiff } from "./word-diff.js";

const marked = (before, after) =>
  wordDiff(before, after)
    .map(({ text, change }) => ({ same: text, added: `{+${text}}`, removed: `{-${text}}` })[change])
    .join("");

it.each([
  ["grant read access", "grant write access", "grant {-read}{+write} access"],
  ["keep at least 90 days", "keep up to 90 days", "keep {-at least}{+up to} 90 days"],
  ["REQ-001, REQ-003", "REQ-003", "{-REQ-001, }REQ-003"],
  ["use TLS 1.2.", "use TLS 1.3.", "use TLS {-1.2}{+1.3}."],
  ["应记录密码", "不应记录密码", "{+不}应记录密码"],
])("marks what turns %s into %s", (before, after, expected) => {
  expect(marked(before, after)).toBe(expected);
});

it("gives both texts back", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "bc", " ", "\n", ".", "密", "😀") });
  fc.assert(
    fc.property(text, text, (before, after) => {
      const without = (kind) => wordDiff(before, after).flatMap((part) => (part.change === kind ? [] : part.text));
      expect([without("added").join(""), without("removed").join("")]).toEqual([before, after]);
    }),
  );
});
