import fc from "fast-check";
import { expect, test } from "vitest";
import { Resemblances } from "./resemblances.js";

const ACCEPTED = { id: "A#1", text: "The portal shall end idle patient sessions after 15 minutes." };

function matches(texts, ...rounds) {
  const resemblances = new Resemblances(texts);
  const wordings = texts.map((text) => resemblances.indexOf(text));
  return rounds.map((accepted) => resemblances.closest(wordings, accepted)).at(-1);
}

test("finds the wordings that resemble a requirement, and says which may differ from it in meaning", () => {
  const texts = [
    "Backups shall be encrypted.",
    "After 15 idle minutes, a session of a patient must be ended.",
    ACCEPTED.text.replace("15", "60"),
    ACCEPTED.text.replace("shall", "shall not"),
    ACCEPTED.text,
  ];
  expect(matches(texts, [ACCEPTED]).map((match) => match?.mayDiffer)).toEqual([undefined, false, true, true, false]);
});

test("finds nothing among no wordings, or for a requirement without words", () => {
  expect(matches([], [ACCEPTED])).toEqual([]);
  expect(matches(["", ACCEPTED.text], [{ id: "A#2", text: "…" }])).toEqual([undefined, undefined]);
});

test("the matches do not depend on what was accepted earlier, or in which order", () => {
  const text = fc.array(fc.constantFrom("portal", "log", "key", "sign", "disk", "vault"), {
    minLength: 1,
    maxLength: 7,
  });
  const texts = fc.array(
    text.map((words) => words.join(" ")),
    { minLength: 8, maxLength: 8 },
  );
  const rounds = fc.array(fc.shuffledSubarray([0, 1, 2, 3, 4, 5, 6, 7]), { minLength: 2, maxLength: 5 });
  fc.assert(
    fc.property(texts, rounds, (wordings, picks) => {
      const candidates = wordings.map((text, at) => ({ id: `A#${at}`, text }));
      const accepted = picks.map((some) => some.map((at) => candidates[at]));
      expect(matches(wordings, ...accepted)).toEqual(matches(wordings, accepted.at(-1).toReversed()));
    }),
  );
});
