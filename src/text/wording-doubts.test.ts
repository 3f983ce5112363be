import fc from "fast-check";
import { expect, test } from "vitest";
import { wordingDoubts } from "./wording-doubts.js";

// The sentences are model-written.

test.each([
  ["Should be reasonably secure, etc.", ["missing-subject", "vague-term", "vague-term"]],
  ["The gateway shall use appropriate encryption.", ["vague-term"]],
  ["The gateway shall be secure.", ["vague-term"]],
  ["Operators shall rotate keys regularly.", ["vague-term"]],
  ["The kiosk shall cache codes where possible.", ["vague-term"]],
  ["The portal shall log sign-ins and shall lock idle sessions.", ["two-obligations"]],
  ["The portal must log sign-ins; the gateway must refuse old tokens.", ["two-obligations"]],
  ["When a key expires, the portal shall refuse it, and the gateway shall raise an alert.", ["two-obligations"]],
  ["The portal shall refuse files that are unsigned and shall log each refusal.", ["two-obligations"]],
  ["Must encrypt backups.", ["missing-subject"]],
  ["It shall encrypt backups.", ["missing-subject"]],
  ["Encrypt all backups with AES-256.", ["missing-subject"]],
])("doubts %s", (text, kinds) => {
  expect(wordingDoubts(text).map(({ kind }) => kind)).toEqual(kinds);
});

test.each([
  "The gateway shall accept only TLS 1.3, and refuse every other version.",
  "Operators shall rotate keys regularly, at least every 90 days.",
  "Operators shall review access periodically, at [[review interval]].",
  "The portal shall keep keys in a secure element, and use secure boot.",
  "The portal shall list the roles that must use a second factor.",
  "The portal shall list users, and show which of them must change a password.",
  "The portal shall erase each export after a week, unless it must be kept by law.",
  "Should the link fail, the kiosk shall refuse every code.",
  "The portal shall log sign-ins. It shall keep that log for a year.",
  "The portal shall grant only the rights that are necessary, when needed for a named task.",
  'The portal shall show "Contact support as needed" after [[appropriate delay]].',
  "Only root shall be able to write to /etc/shadow.",
  "Use of shared accounts is forbidden.",
  "Log entries are kept for a year.",
  "Das Portal muss jede Anmeldung protokollieren.",
  "",
])("has no doubt about %s", (text) => {
  expect(wordingDoubts(text)).toEqual([]);
});

test("never names a doubt twice, whatever the text", () => {
  const words = fc.array(
    fc.constantFrom("shall", "etc.", "Etc", "and", "that", ",", '"', "[[", "]]", "It", "\n", "认证"),
  );
  fc.assert(
    fc.property(words, (parts) => {
      const messages = wordingDoubts(parts.join(" ")).map(({ message }) => message.toLowerCase());
      expect(new Set(messages).size).toBe(messages.length);
    }),
  );
});
