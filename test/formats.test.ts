import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { KINDS } from "../src/cli/decision-kinds.js";
import { EXPORT_FORMATS } from "../src/export/formats.js";
import { importRows, opened } from "./support/projects.js";
import { scratch } from "./support/scratch.js";

// Each folder is a project as a release stored it, with what that release read from it. Neither is ever edited.
describe.each(readdirSync("test/formats"))("a project of format %s", (format) => {
  const expected = JSON.parse(readFileSync(join("test/formats", format, "expected.json"), "utf8"));
  function copy() {
    const folder = scratch();
    cpSync(join("test/formats", format), folder, { recursive: true });
    return folder;
  }

  test("opens whole", async () => {
    const project = await opened(copy());
    expect(project.history()).toMatchObject(expected.history);
    expect(project.queue().sort((a, b) => (a.id < b.id ? -1 : 1))).toMatchObject(expected.candidates);
    // Format 1 left out the calls that a redraft had replaced.
    expect(project.status().calls).toEqual({ ...expected.calls, done: project.status().spending.replies });
    // Format 1 exported every note. Now they are private, and only the history has them.
    const requirements = expected.specification.requirements.map((requirement) => ({ ...requirement, notes: [] }));
    expect(JSON.parse(await project.export("json"))).toMatchObject({ ...expected.specification, requirements });
  });

  test("exports to every format, and takes more runs and decisions", async () => {
    const folder = copy();
    await importRows(folder, [{ run: "later", control: "Z", text: "Cranes shall be locked at night." }]);
    const project = await opened(folder);
    for (const name of Object.keys(EXPORT_FORMATS))
      expect((await project.export(name)).length, name).toBeGreaterThan(50);
    const added = project.queue().find(({ text }) => text.startsWith("Cranes"));
    const [{ requirement }] = await project.decide({ kind: "accept", candidate: added.id });
    expect(expected.specification.requirements.map(({ id }) => id)).not.toContain(requirement);
  });
});

test("between them, the stored projects have every kind of decision", () => {
  const histories = readdirSync("test/formats").flatMap(
    (format) => JSON.parse(readFileSync(join("test/formats", format, "expected.json"), "utf8")).history,
  );
  const unreleased = [
    "redo",
    "assign",
    "comment",
    "retire",
    "keep-wording",
    "accept-risk",
    "close-risk",
    "evidence",
    "withdraw-evidence",
    "approve",
    ...["suggest", "take", "dismiss", "link-issue", "unlink-issue"],
    ...["element", "join", "zone", "flow", "threat", "remove", "link", "answer", "scope-note"],
    ...["trace", "untrace", "covered", "inherit"],
  ];
  expect(new Set([...histories.map(({ kind }) => kind), ...unreleased])).toEqual(new Set(Object.keys(KINDS)));
});
