import fc from "fast-check";
import { strFromU8, unzipSync } from "fflate";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { exportedBytes } from "../../test/support/exported.js";
import {
  anySpecification,
  largeSpecification,
  sampleRequirement,
  sampleSpecification,
} from "../../test/support/specification.js";
import { EXPORT_FORMATS, renderExport } from "./formats.js";

const ALL = Object.keys(EXPORT_FORMATS);
const OF_REQUIREMENTS = ALL.filter((format) => EXPORT_FORMATS[format].takes.includes("baseline"));

/** These leave out a requirement's sources and history, on purpose. */
const SHORT = ["jira", "brief", "briefs", "comments", "trestle"];

/** The file's text or, for an Office or zip file, that of all its parts. */
async function contentOf(format, specification) {
  const bytes = await exportedBytes(format, specification);
  if (!/officedocument|zip/.test(EXPORT_FORMATS[format].mediaType)) return String(bytes);
  return Object.values(unzipSync(bytes))
    .map((part) => strFromU8(part))
    .join("\n");
}

describe.each(ALL)("%s", (format) => {
  test("is the same whenever it is written", async () => {
    const before = await exportedBytes(format, sampleSpecification());
    vi.setSystemTime(new Date("2040-06-07T08:09:10Z"));
    onTestFinished(() => vi.useRealTimers());
    expect((await exportedBytes(format, sampleSpecification())).equals(before)).toBe(true);
  });

  test("has nothing left over from missing values, even for an empty project", async () => {
    for (const changes of [{}, { requirements: [], controls: [] }]) {
      const content = await contentOf(format, sampleSpecification(changes));
      expect(content).not.toBe("");
      expect(content).not.toMatch(/undefined|NaN|\[object /);
    }
  });

  test("holds no control character but tab and line feed", async () => {
    const property = fc.asyncProperty(anySpecification, async (specification) => {
      expect(await contentOf(format, specification)).not.toMatch(/(?![\t\n]|\r\n<)[\p{Cc}\uFFFD]/u);
    });
    await fc.assert(property, { numRuns: 10 });
  });
});

test.each(OF_REQUIREMENTS.filter((format) => !SHORT.includes(format)))(
  "%s says all that is known of a requirement",
  async (format) => {
    const requirement = sampleRequirement({
      stale: ["its passage was reworded"],
      notes: ["Ask the depot"],
      reference: "SEC-9",
    });
    const content = await contentOf(format, sampleSpecification({ requirements: [requirement] }));
    const { id, title, text, owner, verification, stale, notes, reference, acceptedBy } = requirement;
    const context = ["Sample controls", "2.1", "Staff console", "Depot staff sign in", "2026-03-02"];
    for (const fact of [id, title, text, owner, verification, ...stale, ...notes, reference, acceptedBy, ...context]) {
      expect(content).toContain(fact);
    }
    for (const fact of [/critical/i, /planned/i, /5 of 6|"yes": 5/]) expect(content).toMatch(fact);
  },
);

describe.each(OF_REQUIREMENTS)("%s", (format) => {
  test("keeps a requirement whose control is no longer selected", async () => {
    const requirements = [sampleRequirement({ controls: ["GONE-1"] })];
    expect(await contentOf(format, sampleSpecification({ requirements }))).toContain(requirements[0].text);
  });

  test("keeps every one of many requirements", async () => {
    const content = await contentOf(format, largeSpecification(120));
    expect(new Set(content.match(/REQ-\d+/g)).size).toBe(120);
  });

  test("copes with a very long wording", async () => {
    const text = `${"认证 ".repeat(5000)}middle${" \n".repeat(50_000)}${"1".repeat(100_000)}`;
    const content = await contentOf(format, sampleSpecification({ requirements: [sampleRequirement({ text })] }));
    expect(content).toContain("认证 middle");
  });
});

test("the weights are written as they are, and need nothing else of the project", async () => {
  const weights = { method: "naive-bayes", weights: { "a\u009b": -0.25 } };
  expect(JSON.parse(await renderExport("weights", { weights: () => weights }))).toEqual(weights);
});
