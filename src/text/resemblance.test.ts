import { expect, it } from "vitest";
import { indexWordings } from "./resemblance.js";

const ACCEPTED = "The portal shall end idle patient sessions after 15 minutes.";

it("finds the texts that resemble a wording, and says which may differ from it in meaning", () => {
  const texts = [
    "Backups shall be encrypted.",
    "After 15 idle minutes, a session of a patient must be ended.",
    ACCEPTED.replace("15", "60"),
    ACCEPTED.replace("shall", "shall not"),
    ACCEPTED,
  ];
  const index = indexWordings(texts);
  const found = index.resembling(ACCEPTED);
  expect(
    Object.fromEntries(found.map((match) => [match.index, index.mayDiffer(ACCEPTED, texts[match.index])])),
  ).toEqual({
    1: false,
    2: true,
    3: true,
    4: false,
  });
  expect(found[0].similarity).toBeCloseTo(1);
});

it("finds nothing in an empty index, or for a text without words", () => {
  expect(indexWordings([]).resembling(ACCEPTED)).toEqual([]);
  expect(indexWordings(["", ACCEPTED]).resembling("…")).toEqual([]);
});
