import { mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readConfig } from "../src/app/config/file.js";
import { check, estimate, run } from "../src/index.js";
import { CONTROLS, draftable, importRows, opened } from "./support/projects.js";

const SECOND = "id,text\nA,Patch {servers}.\nC,Train {staff}.\n";

/** A project that is drafted on one catalogue, with a second beside it that reuses the id A. */
async function drafted(select = undefined) {
  const setting = await draftable();
  await run({ ...setting.options, select });
  setting.write("second.csv", SECOND);
  const reviewed = await opened(setting.project);
  await reviewed.decide({ kind: "accept", candidate: "A#1" });
  const rerun = async (options = {}) => {
    const [notes, sent] = [[], setting.mock.requests.length];
    const outcome = await run({ project: setting.project, onNote: (note) => notes.push(note), ...options });
    return { ...outcome, said: notes.join("\n"), sent: setting.mock.requests.length - sent };
  };
  const texts = () => Object.fromEntries(reviewed.controls().map(({ id, text }) => [id, text]));
  return { ...setting, second: join(setting.project, "second.csv"), reviewed, rerun, texts };
}

test("a second catalogue that reuses ids leaves the first one's controls under their candidates", async () => {
  const { project, second, reviewed, rerun, texts } = await drafted(["A"]);
  const { stale, said } = await rerun({ controls: second });
  expect(texts()).toEqual({ A: "Protect {records}.", "second:A": "Patch {servers}.", C: "Train {staff}." });
  expect([stale, said]).toEqual([[], expect.stringContaining('added as the catalogue "second", beside "controls"')]);
  expect(reviewed.controls()[1]).toMatchObject({ publishedId: "A", catalogName: "second" });
  expect(reviewed.queue({ control: "second:A" })).not.toEqual([]);
  expect((await readConfig(project)).controls).toEqual([
    { name: "controls", source: "controls.csv", select: ["A"] },
    { name: "second", source: "second.csv" },
  ]);
  expect((await rerun()).sent).toBe(0);
});

test("check compares each control with its own catalogue", async () => {
  const { project, second, write, reviewed, rerun } = await drafted(["A"]);
  await rerun({ controls: second });
  await reviewed.decide(["second:A#1", "C#1"].map((candidate) => ({ kind: "accept", candidate })));
  const file = join(project, "requirements.json");
  await reviewed.exportTo(file, "json");
  expect(await check(file)).toEqual([]);
  write("second.csv", SECOND.replace("Patch", "Never patch"));
  expect(await check(file)).toMatchObject([{ kind: "stale-requirement", subject: "REQ-002" }]);
});

test("a new version is an update only when the user says so, and shows the old and the new text", async () => {
  const { project, second, rerun, texts } = await drafted();
  const update = { controls: second, updates: "controls" };
  const shown = "A was “Protect {records}.” and is now “Patch {servers}.”";
  expect((await estimate({ project, ...update })).notes).toContain(shown);
  await expect(rerun({ ...update, updates: "other" })).rejects.toMatchObject({ fields: { choices: ["controls"] } });

  const { said, stale } = await rerun(update);
  expect(said).toContain(shown);
  expect(stale).toMatchObject([{ requirement: "REQ-001" }]);
  expect(texts()).toMatchObject({ A: "Patch {servers}.", C: "Train {staff}." });
  expect((await readConfig(project)).controls).toEqual({ source: "second.csv" });
});

test("a catalogue that has moved is the same one, with the same selection", async () => {
  const { project, rerun, texts } = await drafted(["A"]);
  mkdirSync(join(project, "policy"));
  renameSync(join(project, "controls.csv"), join(project, "policy/moved.csv"));
  expect(await rerun({ controls: join(project, "policy/moved.csv") })).toMatchObject({ sent: 0, stale: [] });
  expect(Object.keys(texts())).toEqual(["A"]);
  expect((await readConfig(project)).controls).toEqual({ source: "policy/moved.csv", select: ["A"] });
});

test("an earlier catalogue whose file is gone does not stop a run", async () => {
  const { project, second, rerun } = await drafted();
  rmSync(join(project, "controls.csv"));
  expect(await rerun({ controls: second })).toMatchObject({ stale: [], said: expect.stringContaining("stored copy") });
});

test("drafts that are imported with a catalogue go to its controls", async () => {
  const { project, second, reviewed } = await drafted();
  await importRows(project, [{ run: "chat", control: "A", text: "Servers shall be patched." }], { controls: second });
  expect(reviewed.queue({ control: "second:A" })).toMatchObject([{ text: "Servers shall be patched." }]);
});

test("a catalogue that a refused first run named is replaced by the next one", async () => {
  const { project, options, write } = await draftable();
  write("wrong.csv", SECOND);
  await expect(
    run({ ...options, controls: join(project, "wrong.csv"), models: ["anthropic:m"], env: {} }),
  ).rejects.toThrow();
  expect(readFileSync(join(project, "reqfuse.yaml"), "utf8")).toContain("wrong.csv");
  expect((await run(options)).controls.map(({ id }) => id)).toEqual(CONTROLS.match(/^\w(?=,)/gm));
});
