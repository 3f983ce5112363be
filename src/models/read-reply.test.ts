import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { readReply } from "./read-reply.js";
import { wireSchema } from "./reply-schema.js";

const Schema = z.object({ text: z.string().max(20), note: z.string().max(5000).nullable() });
const answer = { text: "real", note: null };
const REAL = JSON.stringify(answer);
const DECOY = JSON.stringify({ text: "decoy", note: null });

describe("readReply", () => {
  it.each([
    REAL,
    `\uFEFF${JSON.stringify(answer, null, 2)}\r\n`,
    `\`\`\`json\n${REAL}\n\`\`\``,
    `Sure! Here is "the {JSON:\n${REAL}\nAnything else? {"other": 1}`,
    `<think>Perhaps ${DECOY}</think>\n\`\`\`json\n${REAL}\n\`\`\`\nDone.`,
    `Perhaps ${DECOY}, or {"text": "unfinished </think> ${REAL} Done.`,
    `[THINK]${DECOY}[/THINK]${REAL} Done.`,
    `${REAL}<think>${DECOY}</think>`,
    `A first try is ${DECOY}. Better:\n\`\`\`\n${REAL}\n\`\`\``,
    `${REAL}, once more: ${REAL}.`,
  ])("reads %j", (text) => expect(readReply(text, Schema)).toEqual(answer));

  it.each([
    "",
    "null",
    '{"text": "cut',
    '{"text": 1}',
    `<think>${DECOY}`,
    `${DECOY}</think>I cannot say.`,
    `${REAL} but another model might say ${DECOY}, say.`,
    `Perhaps ${DECOY}. So: {"text": "cut`,
  ])("finds no answer in %j", (text) => expect(readReply(text, Schema)).toBeUndefined());

  it("forgives length and a missing nullable field at any depth, and keeps the schema's other rules", () => {
    const Nested = z.object({ items: z.array(Schema.extend({ text: z.string().trim().min(1).max(2) })).max(1) });
    expect(readReply('{"items": [{"text": " long "}, {"text": "b", "extra": 1}]}', Nested)).toEqual({
      items: [
        { text: "long", note: null },
        { text: "b", note: null },
      ],
    });
    expect(readReply('{"items": [{"text": ""}]}', Nested)).toBeUndefined();
    expect(Schema.safeParse({ text: "x".repeat(21), note: null }).success).toBe(false);
  });

  it("mends a null for a text, a quoted boolean and a number in a list of texts", () => {
    const Slipped = Schema.extend({ applies: z.boolean(), passages: z.array(z.string()) });
    const reply = '{"text": null, "note": null, "applies": "false", "passages": [1, "P2"]}';
    expect(readReply(reply, Slipped)).toEqual({ text: "", note: null, applies: false, passages: ["1", "P2"] });
    expect(readReply(reply.replace('"false"', '"perhaps"'), Slipped)).toBeUndefined();
  });

  const junk = (...pieces) =>
    fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string())).map((parts) => parts.join(""));
  const anything = junk("{", "}", '{"', '"', "\\", "[", "```", "<think>", "</think>", DECOY);

  it("reads any answer after any reasoning", () => {
    const reasoning = junk("{", "}", '{"', '"', "\\", "```", DECOY);
    fc.assert(
      fc.property(anything, reasoning, fc.constantFrom("<think>", ""), (text, thoughts, opening) => {
        const reply = `${opening}${thoughts}\n</think>\n\`\`\`json\n${JSON.stringify({ text })}\n\`\`\``;
        expect(readReply(reply, Schema)).toEqual({ text, note: null });
      }),
      { numRuns: 1000 },
    );
  });

  it("finds nothing in any text but what was put there", () => {
    fc.assert(
      fc.property(anything, (text) => void expect([undefined, "decoy"]).toContain(readReply(text, Schema)?.text)),
      { numRuns: 1000 },
    );
  });

  it.each(['{"a":', '{"', '{"a":[', "{ ", "{}", "<think>"])("gets through a megabyte of %s", (piece) => {
    expect(readReply(piece.repeat(1e6 / piece.length), Schema)).toBeUndefined();
  });
});

describe("wireSchema", () => {
  const loose = Schema.extend({ count: z.int().optional() });

  it("closes objects, requires every field, and keeps the limits that a grammar can hold", () => {
    const wire = wireSchema(loose, { bounded: true });
    expect(wire).toMatchObject({ required: ["text", "note", "count"], additionalProperties: false });
    expect(JSON.stringify(wire).match(/"(max|min)\w+":\d+/g)).toEqual(['"maxLength":20']);
  });

  it("has no limits for a hosted provider", () => {
    expect(JSON.stringify(wireSchema(loose, { bounded: false }))).not.toContain("max");
  });
});
