import { expect, test } from "vitest";
import { digest } from "../domain/digest.js";
import { compareVersions } from "./changes.js";
import { Versions } from "./versions.js";

const passage = (heading, text, file = "shop.md") => ({ id: digest(text), file, heading, text });
const CARDS = passage("Portal", "The portal does not store card numbers.");
const LINK = passage("Office", "Clerks connect over TLS.");

test.each([
  ["a dropped negation", [passage("Portal", "The portal does store card numbers."), LINK]],
  ["another word", [CARDS, passage("Office", "Clerks connect over plain HTTP.")]],
  ["another letter case", [CARDS, passage("Office", "Clerks connect over tls.")]],
  ["swapped headings", [passage("Office", CARDS.text), passage("Portal", LINK.text)]],
  ["a move to another file", [CARDS, passage("Office", LINK.text, "planned.md")]],
  ["a removal", [LINK]],
  ["another order", [LINK, CARDS]],
])("%s is a change", (_, later) => {
  expect(compareVersions([CARDS, LINK], later)).toBeDefined();
});

test("whitespace is no change, even where it moves a cut between passages", () => {
  const later = [passage("Portal", "The portal  does\nnot"), passage("Portal", "store card numbers."), LINK];
  expect(compareVersions([CARDS, LINK], later)).toBeUndefined();
});

test("an edited or moved passage is told from a removed one", () => {
  const [edited, moved] = [passage("Portal", "The portal stores card numbers."), passage("Depot", LINK.text)];
  expect([...compareVersions([CARDS, LINK], [edited]).successors.values()]).toEqual([edited, null]);
  expect([...compareVersions([CARDS, LINK], [CARDS, moved]).successors.values()]).toEqual([moved]);
});

test("a passage holds through new spacing, and not under another heading", () => {
  const passages = [passage("Portal", CARDS.text.replace(" ", "\n")), passage("Depot", LINK.text)];
  const versions = new Versions({ title: "", version: "2", stamp: "", passages }, () => []);
  expect([CARDS, LINK].map((each) => versions.holds(each))).toEqual([true, false]);
});
