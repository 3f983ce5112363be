import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { KINDS } from "../src/cli/decision-kinds.js";
import { EXPORT_FORMATS } from "../src/export/formats.js";
import { IDS } from "../src/store/kinds.js";
import { openStore } from "../src/store/local/open.js";
import { importRows, opened } from "./support/projects.js";
import { scratch } from "./support/scratch.js";

// Each folder is a project as a release stored it, with what that release read from it. Neither is ever edited.
const FORMATS = readdirSync("test/formats");
const expectedOf = (format) => JSON.parse(readFileSync(join("test/formats", format, "expected.json"), "utf8"));

function copyOf(format) {
  const folder = scratch();
  cpSync(join("test/formats", format), folder, { recursive: true });
  return folder;
}

describe.each(FORMATS)("a project of format %s", (format) => {
  const expected = expectedOf(format);

  test("opens whole", async () => {
    const project = await opened(copyOf(format));
    expect(project.history()).toMatchObject(expected.history);
    expect(project.queue().sort((a, b) => (a.id < b.id ? -1 : 1))).toMatchObject(expected.candidates);
    const { calls, spending } = project.status();
    let { requirements } = expected.specification;
    if (format === "1") {
      // It left out the calls that a redraft had replaced, and exported the notes that are now private.
      expected.calls.done = spending.replies;
      requirements = requirements.map((requirement) => ({ ...requirement, notes: [] }));
    }
    expect(calls).toEqual(expected.calls);
    expect(JSON.parse(await project.export("json"))).toMatchObject({ ...expected.specification, requirements });
  });

  test("exports to every format, and takes more runs and decisions", async () => {
    const folder = copyOf(format);
    await importRows(folder, [{ run: "later", control: "Z", text: "Cranes shall be locked at night." }]);
    const project = await opened(folder);
    for (const name of Object.keys(EXPORT_FORMATS))
      expect((await project.export(name)).length, name).toBeGreaterThan(50);
    const added = project.queue().find(({ text }) => text.startsWith("Cranes"));
    const [{ requirement }] = await project.decide({ kind: "accept", candidate: added.id });
    expect(expected.specification.requirements.map(({ id }) => id)).not.toContain(requirement);
  });
});

test("the latest stored project has every kind of decision and record", async () => {
  const latest = String(Math.max(...FORMATS.map(Number)));
  expect(new Set(expectedOf(latest).history.map(({ kind }) => kind))).toEqual(
    // Taking a suggestion is logged as what it suggests.
    new Set(Object.keys(KINDS).filter((kind) => kind !== "take")),
  );
  const store = await openStore(copyOf(latest));
  onTestFinished(() => store.close());
  expect(Object.keys(IDS).filter((kind) => store[kind].all().length === 0)).toEqual([]);
});
