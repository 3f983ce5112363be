import { expect, it } from "vitest";
import { restoreBlanks, usesValue } from "./blanks.js";

const WORDING = "Lock for [[a]], and end sessions after [[b]].";

it.each([
  [
    "Lock accounts for 15 minutes. End sessions after 15 minutes.",
    "Lock accounts for [[a]]. End sessions after [[b]].",
  ],
  ["Lock for 1 hour, and end sessions after 15 minutes.", "Lock for 1 hour, and end sessions after [[b]]."],
  ["End them after 15 minutes; lock for 15 minutes.", "End them after [[b]]; lock for [[a]]."],
  ["Lock for a day on five failures within 15 minutes.", "Lock for a day on five failures within 15 minutes."],
  ["Lock for 15 minutes, or for 15 minutes more.", "Lock for 15 minutes, or for 15 minutes more."],
])("restores in %j only the blanks that plainly stand there", (edited, restored) =>
  expect(restoreBlanks(edited, WORDING, { a: "15 minutes", b: "15 minutes" })).toBe(restored),
);

it("restores a blank that opens the wording", () =>
  expect(restoreBlanks("Ops shall sign.", "[[team]] signs.", { team: "Ops" })).toBe("[[team]] shall sign."));

it("finds a value only as a whole word or number", () => {
  const texts = ["after 5 tries", "after 15 minutes", "with AES-256"];
  expect(texts.map((text) => usesValue(text, "5"))).toEqual([true, false, false]);
});
