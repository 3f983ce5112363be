import fc from "fast-check";
import { expect, test } from "vitest";
import { csvRows, exportedText } from "../../test/support/exported.js";
import { anySpecification, sampleRequirement, sampleSpecification } from "../../test/support/specification.js";

const rowsOf = async (format, ...changes) =>
  csvRows(await exportedText(format, sampleSpecification({ requirements: changes.map(sampleRequirement) })));

test.each(["csv", "jira", "votes"])("%s has a whole row per requirement, and no formula", async (format) => {
  const property = fc.asyncProperty(anySpecification, async (specification) => {
    const [header, ...rows] = csvRows(await exportedText(format, specification));
    expect(rows.map(({ length }) => length)).toEqual(specification.requirements.map(() => header.length));
    expect(rows.flat().filter((cell) => /^\s*[-=+@]/.test(cell))).toEqual([]);
  });
  await fc.assert(property);
});

test("a formula keeps its text behind an apostrophe, even over several lines", async () => {
  const [header, row] = await rowsOf("csv", { text: '=SUM(1,"2")\nmore' });
  expect(row[header.indexOf("text")]).toBe('\'=SUM(1,"2")\nmore');
});

test("Excel is told that the text is UTF-8, and not to split at a semicolon", async () => {
  const text = await exportedText("csv", sampleSpecification({ requirements: [sampleRequirement({ owner: "a;=1" })] }));
  expect(text).toMatch(/^\uFEFFid,.*,"a;=1",/s);
});

test("Jira gets a short summary on one line, and the full text in the description", async () => {
  for (const padding of ["", "x"]) {
    const text = `First\nline${padding} ${"🔒".repeat(300)} end`;
    const [, [summary, , , description]] = await rowsOf("jira", { title: null, text });
    expect(summary).toMatch(/^REQ-001: First linex? (🔒)+…$/u);
    expect(summary.length).toBeLessThanOrEqual(255);
    expect(description).toContain(text);
  }
});

test("a Jira issue holds the requirement, its reason and its test, and quotes nothing", async () => {
  const { text, verification, passages } = sampleRequirement();
  const [, [, , , description]] = await rowsOf("jira", { rationale: "Passwords leak." });
  for (const part of [text, verification, "Passwords leak."]) expect(description).toContain(part);
  expect(description).not.toContain(passages[0].text);
});

test("a description that is too long for Jira is cut", async () => {
  const [, [, , , description]] = await rowsOf("jira", { rationale: "long ".repeat(9000) });
  expect(description.length).toBeLessThanOrEqual(32_767);
});

test("Jira gets its own priorities, and a column per label", async () => {
  const [header, ...rows] = await rowsOf("jira", { controls: ["A 1"], stale: ["changed"] }, { priority: null });
  expect(header).toEqual([
    "Summary",
    "Issue Type",
    "Priority",
    "Description",
    "Issue Id",
    "Labels",
    "Labels",
    "Labels",
  ]);
  expect(rows.map((row) => row.toSpliced(3, 2))).toEqual([
    ["REQ-001 (stale): Second factor for supervisors", "Task", "Highest", "security-requirement", "stale", "A_1"],
    ["REQ-001: Second factor for supervisors", "Task", "", "security-requirement", "8.5", ""],
  ]);
});

test.each([
  ["{html}x{html} [~ann] !a.png!", "\\{html\\}x\\{html\\} \\[\\~ann\\] \\!a.png\\!"],
  ["a *b* time-out user_id", "a \\*b* time-out user_id"],
  ["a\nh1. b\n# c", "a\nh1&#46; b\n\\# c"],
  ["\\{code}", "&#92;\\{code\\}"],
])("Jira does not take %j for markup", async (text, escaped) => {
  const [, [, , , description]] = await rowsOf("jira", { text });
  expect(description).toContain(`*Requirement:* ${escaped}\n`);
});
