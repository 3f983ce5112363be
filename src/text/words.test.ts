import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { contentWords, wordsIn } from "./words.js";

describe("content words", () => {
  it.each([
    ["The portal shall log the passwords.", "portals logged password"],
    ["Policies are encrypted", "policy encryption"],
    ["El servidor debe cifrar las contraseñas", "servidores cifrar CONTRASENA"],
    ["Die Sitzungen müssen ablaufen", "Sitzung Ablauf"],
    ["ＴＬＳ keys", "tls key"],
  ])("reads %s as %s", (a, b) => {
    expect(contentWords(a)).toEqual(contentWords(b));
  });

  it("pairs the characters of a script without spaces, and cuts at its particles", () => {
    expect(contentWords("系统应记录用户的密码，用TLS")).toEqual(["记录", "录用", "用户", "密码", "用", "tls"]);
  });

  it("keeps other alphabets whole", () => {
    expect(contentWords("Журнал входа")).toEqual(["журнал", "входа"]);
  });

  it("reads Latin text alike on its fast path and its general one", () => {
    const latin = fc.string({ unit: fc.constantFrom(..."abeÉéñßÜ19 -.’×") });
    fc.assert(fc.property(latin, (text) => void expect(wordsIn(`${text} ☃`)).toEqual(wordsIn(text))));
  });

  it("gives spans in order and within any text", () => {
    fc.assert(
      fc.property(fc.string({ unit: "binary" }), (text) => {
        let last = -1;
        for (const { start, end } of wordsIn(text)) {
          expect(last < start && start < end && end <= text.length).toBe(true);
          last = start;
        }
      }),
    );
  });
});
