import { expect, it } from "vitest";
import { haveSameWording } from "./same-wording.js";

const EARLIER = [
  { heading: "", text: "1 Storage 2" },
  { heading: "Storage", text: "1. Keys last 232 uses.\n| Link | TLS | Public |\n| Kiosk | 1.2 | No |" },
];
const TODAY = "On each page: Internal\nSEC-101 Keys last 2^32 uses.[1]\n| Link | TLS | Public |\n| Kiosk | 1.2 | No |";

it("sees through numbers, marks, a page's header and a table of contents", () => {
  expect(haveSameWording(EARLIER, [{ heading: "1 Storage", text: TODAY }])).toBe(true);
});

it.each([
  ["Keys last", "Keys never last"],
  ["2^32", "2^16"],
  ["1.2", "1.3"],
  ["| No", "| Yes"],
  ["Public", "Private"],
  ["\n| Kiosk | 1.2 | No |", ""],
  ["[1]", "\nBackups go to tape."],
])("notices an edit of %j to %j", (before, after) => {
  expect(haveSameWording(EARLIER, [{ heading: "1 Storage", text: TODAY.replace(before, after) }])).toBe(false);
});
