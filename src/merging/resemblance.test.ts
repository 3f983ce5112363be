import { expect, it } from "vitest";
import { indexWordings } from "./resemblance.js";

const ACCEPTED = "The portal shall end idle patient sessions after 15 minutes.";

it("finds the texts that resemble a wording, the nearest first, and none that contradicts it", () => {
  const index = indexWordings([
    "Backups shall be encrypted.",
    "Idle patient sessions shall be ended after 15 minutes.",
    ACCEPTED.replace("15", "60"),
    ACCEPTED.replace("shall", "shall not"),
    ACCEPTED,
  ]);
  const found = index.resembling(ACCEPTED);
  expect(found.map((match) => match.index)).toEqual([4, 1]);
  expect(found[0].similarity).toBeCloseTo(1);
});

it("finds nothing in an empty index, or for a text without words", () => {
  expect(indexWordings([]).resembling(ACCEPTED)).toEqual([]);
  expect(indexWordings(["", ACCEPTED]).resembling("…")).toEqual([]);
});
