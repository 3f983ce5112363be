import { expect, it } from "vitest";
import { withWordsJoined } from "./broken-words.js";

const letters = (number) => String(number).replace(/\d/g, (digit) => "abcdefghij"[digit]);
const LONG = Array.from({ length: 600 }, (_, index) => letters(index)).join(" ");

it.each([
  ["keeps a hyphen if it hyphenates no word", "well-\nknown", "well-known"],
  ["drops one if it does", "storage stor-\nage encryp-\ntion", "storage storage encryption"],
])("a long text %s", (_, text, joined) => {
  const blocks = [LONG, text].map((one) => ({ kind: "paragraph", text: one }));
  expect(withWordsJoined(blocks)[1].text).toBe(joined);
});
