import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { digest } from "../domain/digest.js";
import { roughTokens } from "../domain/question.js";
import { lenient } from "../models/reply-schema.js";
import { Briefing } from "./briefing.js";
import { requirementsSchema } from "./chains/instructions.js";
import { withoutLabels } from "./citations.js";
import { runsOf } from "./runs.js";

const passagesOf = (...texts) => texts.map((text) => ({ id: digest(text), file: "a.md", heading: "", text }));

test("adding runs or temperatures renames no run, and none shares an id", () => {
  const ids = (ensemble) => runsOf({ name: "m", ...ensemble }, "compact").map(({ id }) => id);
  expect(ids({ runs: 2 })).toEqual(["m/1", "m/2"]);
  expect(ids({ runs: 3, temperatures: [0.2, 0.2, 1] })).toEqual([
    "m/1",
    "m/2",
    "m/3",
    "m/t0.2/1",
    "m/t0.2/2",
    "m/t1/1",
  ]);
});

test("a reason loses the prompt's passage labels, and nothing else", () => {
  expect(withoutLabels("It takes no payments (P3, P14), not even P2P ones (see above).")).toBe(
    "It takes no payments, not even P2P ones (see above).",
  );
});

test("a list of drafts with no text is no answer", () => {
  const drafts = (...texts) =>
    texts.map((text) => ({ title: "", text, reasoning: "", passages: [], verification: "" }));
  const lists = [drafts(), drafts("", "Lock."), drafts(""), drafts(null)];
  expect(lists.map((list) => lenient(requirementsSchema).safeParse(list).success)).toEqual([true, true, false, false]);
});

describe("a brief", () => {
  const briefFor = (passages, contextTokens) =>
    new Briefing({ title: "", passages }).fit(
      { model: { contextTokens }, control: { id: "A", text: "Rotate keys." }, reserve: 1000 },
      async (brief) => brief,
    );

  test("leaves room for the reply, and resolves only citations of what it shows", async () => {
    const sizes = fc.array(fc.integer({ min: 1, max: 200 }), { minLength: 1, maxLength: 60 });
    await fc.assert(
      fc.asyncProperty(sizes, fc.integer({ min: 2000, max: 9000 }), async (lengths, context) => {
        const passages = passagesOf(...lengths.map((length, index) => `Part ${index}: ${"cargo ".repeat(length)}`));
        const { prefix, cited, excerpted } = await briefFor(passages, context);
        expect(roughTokens(prefix)).toBeLessThanOrEqual(context - 1000);
        const shown = passages.map((_, index) => prefix.includes(`[P${index + 1}] `));
        expect(passages.map(({ id }, index) => cited(`P${index + 1}`) === id)).toEqual(shown);
        expect(excerpted || shown.every(Boolean)).toBe(true);
      }),
    );
  });
});
