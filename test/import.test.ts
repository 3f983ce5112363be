import { expect, test } from "vitest";
import { importFiles, listImports, planImport, undoImport } from "../src/index.js";
import { cli, cliJson } from "./support/cli.js";
import { draftable, importRows, opened } from "./support/projects.js";
import { saved } from "./support/saved.js";
import { scratch } from "./support/scratch.js";

const TEAM =
  "ID,Requirement,Control,Priority\nR1,Doors shall lock.,A,High\nR2,Bells shall ring.,Z9,\nR3,Cats shall purr.,,";
const draft = (run, text) => ({ run, model: "m", control: "A", text });

async function contents(folder) {
  const project = await opened(folder);
  return {
    queue: project.queue().map(({ id, text, status, support }) => ({ id, text, status, support })),
    controls: project.specification().controls.map(({ id }) => id),
    runs: project.specification().production.runs,
  };
}

async function started() {
  const project = scratch();
  await importRows(project, [draft("r1", "Doors shall lock."), draft("r1", "Gates shall shut.")]);
  return { project, before: await contents(project) };
}

test("a preview says what each row becomes, and changes nothing", async () => {
  const { project, before } = await started();
  const { files } = await planImport([saved("team.csv", TEAM)], { project });
  expect(files[0].rows.map(({ place, result }) => `${place}: ${result}`)).toEqual([
    "row 2: Candidate A#3, under A",
    "row 3: Candidate Z9#1, under Z9",
    "row 4: Candidate GEN#1, under no control",
  ]);
  expect(await contents(project)).toEqual(before);
  expect(await listImports({ project })).toHaveLength(1);
});

test("undoing statements leaves the project as it was", async () => {
  const { project, before } = await started();
  await importRows(project, [draft("r2", "Doors shall lock."), { ...draft("r2", "Owls shall hoot."), control: "B" }]);
  expect(await contents(project)).not.toEqual(before);
  await undoImport({ project });
  expect(await contents(project)).toEqual(before);
});

test("undoing the team's requirements waits for the decisions made on them since", async () => {
  const { project, before } = await started();
  await importFiles([saved("team.csv", TEAM)], { project });
  const open = await opened(project);
  const [{ number }] = await open.decide([{ kind: "accept", candidate: "A#3" }]);
  await expect(undoImport({ project })).rejects.toMatchObject({ code: "conflict", fields: { decisions: [number] } });

  await open.decide([{ kind: "undo" }]);
  await undoImport({ project, by: "ana" });
  const after = await contents(project);
  expect(after.queue.map(({ text }) => text).sort()).toEqual(before.queue.map(({ text }) => text).sort());
  expect(after.controls).toEqual(before.controls);
  expect((await listImports({ project }))[1]).toMatchObject({ files: ["team.csv"], undone: { by: "ana" } });
  expect((await opened(project)).history().length).toBeGreaterThan(0);
  await importFiles([saved("team.csv", TEAM)], { project });
  expect((await contents(project)).queue).toHaveLength(4);
});

test("a worksheet is previewed and undone, and the project's own export adds nothing", async () => {
  const { project, before } = await started();
  const open = await opened(project);
  const sheet = saved(
    "w.csv",
    `Candidate,Requirement,Project,Revision,Decision\nA#1,${before.queue.find(({ id }) => id === "A#1").text},${open.specification().project},0,accept`,
  );
  expect((await planImport([sheet], { project })).files[0].rows).toMatchObject([
    { id: "A#1", result: "Decision: accept" },
  ]);
  await importFiles([sheet], { project });
  await importFiles([saved("spec.json", await (await opened(project)).export("json"))], { project });
  expect((await contents(project)).queue).toHaveLength(2);
  await undoImport({ project });
  expect(await contents(project)).toEqual(before);
});

test("a statement of 100 KB that looks like Markdown's emphasis is imported and exported whole", async () => {
  const text = `It shall keep ${"_a".repeat(50_000)}`;
  const project = scratch();
  await importFiles([saved("a.jsonl", JSON.stringify({ run: "r", control: "A", text }))], { project });
  const review = await opened(project);
  const [{ id }] = review.queue();
  await review.decide({ kind: "accept", candidate: id });
  expect(JSON.parse(await review.export("json")).requirements).toMatchObject([{ text }]);
  for (const format of ["md", "html"]) expect((await review.export(format)).length).toBeGreaterThan(text.length);
});

test("an extractor is asked once, for the preview and the import together", async () => {
  const text = JSON.stringify({ requirements: [{ id: null, text: "Nobody enters at night." }] });
  const { project, mock } = await draftable({ handler: () => ({ text }) });
  const [paths, options] = [
    [saved("memo.md", "We have a hall. Nobody enters at night.")],
    { project, extractor: mock.spec() },
  ];
  await expect(planImport(paths, options)).rejects.toMatchObject({ fields: { setting: "send" } });
  expect(mock.requests).toEqual([]);
  expect((await planImport(paths, { ...options, send: true })).files[0].rows).toMatchObject([
    { text: "Nobody enters at night." },
  ]);
  await importFiles(paths, options);
  expect((await contents(project)).queue).toMatchObject([{ text: "Nobody enters at night." }]);
  expect(mock.requests).toHaveLength(1);
});

test("the command line offers the option that mends a refusal, saves a catalogue's, and undoes", async () => {
  const cwd = scratch({
    "k.csv": "Kennung;Maßnahme\nK-1;Sperren.",
    "a.csv": "Kennung;Wunsch, kurz\nW1;Es muss sperren.",
    "b.md": "Es muss läuten.",
  });
  expect((await cli(["import", "a.csv"], { cwd })).stderr).toMatch(/has "Kennung", "Wunsch, kurz".*--columns/);
  await cliJson(["import", "b.md", "--controls", "k.csv", "--columns", "id=A,text=Maßnahme,title="], { cwd });
  await cliJson(["import", "--columns", "text=Wunsch, kurz,id=A", "a.csv", "--select", "K-1"], { cwd });
  await cliJson(["import", "--undo", "1"], { cwd });
  expect(await cliJson(["queue"], { cwd })).toMatchObject([{ text: "Es muss sperren." }]);
  expect(await cliJson(["import", "--list"], { cwd })).toMatchObject([{ undone: {} }, { files: ["a.csv"] }]);
});
