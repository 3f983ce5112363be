import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { quantitiesIn } from "./quantities.js";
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

describe("quantities", () => {
  const read = (text) =>
    quantitiesIn(text).map(({ dimension, value, start, end }) => [text.slice(start, end), dimension, value]);

  it.each([
    ["after five tries", "five", "count", "5"],
    ["a 15-minute pause", "15-minute", "time", String(15 * 60)],
    ["within twenty-four hours", "twenty-four hours", "time", String(24 * 3600)],
    ["nach 1,5 Stunden", "1,5 Stunden", "time", String(1.5 * 3600)],
    ["在三十分钟后", "三十分钟", "time", String(30 * 60)],
    ["reviewed weekly", "weekly", "time", String(7 * 24 * 3600)],
    ["for 10,000 users", "10,000", "count", "10000"],
    ["over TLS 1.3.", "TLS 1.3", "TLS", "1.3"],
  ])("finds the number in %s", (text, ...expected) => {
    expect(read(text)).toEqual([expected]);
  });

  it("finds none in names, articles and parts of words", () => {
    expect(read("One B2B host often asks for a second factor from Log4j")).toEqual([]);
  });
});
