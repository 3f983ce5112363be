import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { addedWords, leftovers } from "./variants.js";

const WORDING = "The portal shall show nurses the same message for every failed login.";
const added = (wording, text) => addedWords(wording, text).map(({ start, end }) => text.slice(start, end));

describe("added words", () => {
  it.each([
    WORDING,
    "For each unsuccessful logon, an identical message must be displayed to nurses by the portal.",
    "The portal shall show nurses the same message for every failed login, in order to frustrate guessing.",
    "The portal shall show nurses the same message (for example, “Try again”) for every failed login.",
    "Failed logins shall show the same message.",
  ])("are none in %s", (text) => {
    expect(added(WORDING, text)).toEqual([]);
  });

  it.each([
    [WORDING, WORDING.replace("nurses", "outside dealers"), "outside dealers"],
    [WORDING, WORDING.replace("nurses", "nurses and doctors"), "doctors"],
    [WORDING, WORDING.replace(".", " and alert the help desk."), "alert the help desk"],
    [WORDING, WORDING.replace(".", " within 2 seconds."), "2 seconds"],
    ["Backups shall be encrypted.", "Backups shall be tested.", "tested"],
    ["El portal debe cifrar las recetas.", "El portal debe cifrar las recetas y las facturas.", "facturas"],
    ["Das Portal muss Rezepte verschlüsseln.", "Das Portal muss Rezepte und Rechnungen verschlüsseln.", "Rechnungen"],
    ["门户应加密处方。", "门户应加密处方和发票。", "发票"],
    ["Log passwords.", "Do not log passwords.", "Do not log passwords."],
  ])("to %s in %s are %s", (wording, text, words) => {
    expect(added(wording, text)).toEqual([words]);
  });

  it("are in order, apart and within the text", () => {
    const text = fc
      .array(fc.oneof(fc.constantFrom("15", "days", "TLS", "not", "密码", "log"), fc.string()))
      .map((words) => words.join(" "));
    fc.assert(
      fc.property(text, text, (wording, other) => {
        const edges = addedWords(wording, other).flatMap(({ start, end }) => [start, end]);
        expect([0, ...edges, other.length]).toEqual([0, ...edges, other.length].sort((a, b) => a - b));
      }),
    );
  });
});

describe("leftovers", () => {
  const members = [
    WORDING,
    WORDING.replace("show", "display"),
    WORDING.replace(".", " and alert the help desk."),
    WORDING.replace(".", ", and the help desk is to be alerted."),
    WORDING.replace("nurses", "pharmacists"),
  ].map((text, at) => ({ id: String(at), run: String(at), control: "C", text }));
  const parts = (wording) =>
    leftovers(wording, members)
      .map(({ statements }) => statements.toSorted().join())
      .sort();

  it("gather the variants by what they add", () => {
    expect(parts(WORDING)).toEqual(["2,3", "4"]);
  });

  it("leave out what the final wording takes in", () => {
    expect(parts(WORDING.replace("nurses", "nurses and pharmacists"))).toEqual(["2,3"]);
  });
});
