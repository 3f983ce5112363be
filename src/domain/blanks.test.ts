import { expect, it } from "vitest";
import { usesValue } from "./blanks.js";

it.each([
  ["5", "after 5 tries", true],
  ["5", "after 15 minutes", false],
  ["5", "with AES-256 or TLS 1.5", false],
  ["5 attempts", "after 5 failed attempts", true],
  ["5 attempts", "for 5 years", false],
  ["5 attempts", "for 5 years or 3 attempts", false],
  ["15 minutes", "a 15-minute limit", true],
  ["AES-256 (GCM)", "with aes-256 (GCM).", true],
  ["5次", "失败5次后锁定", true],
])("the value %j is in %j: %s", (value, text, expected) => expect(usesValue(text, value)).toBe(expected));
