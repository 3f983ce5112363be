import { join } from "node:path";
import { expect, it } from "vitest";
import { estimate, importFiles, run } from "../src/index.js";
import { cli, cliJson } from "./support/cli.js";
import { controlsIn } from "./support/mock-answer.js";
import { draftable, opened } from "./support/projects.js";
import { asksFor, reviewed, withSecondCatalogue } from "./support/reuse.js";
import { scratch } from "./support/scratch.js";

const draftedFor = (requests) => [
  ...new Set(requests.filter(asksFor("more")).flatMap(({ prompt }) => controlsIn(prompt))),
];
const pairs = (project) => project.mappings().map((each) => `${each.control} ${each.requirement} ${each.extent}`);

async function mapped() {
  const setting = await withSecondCatalogue();
  return { ...setting, requests: await setting.runAgain(setting.second) };
}

it("maps first, and drafts only for the controls that have no full mapping", async () => {
  const { project, requests, runAgain } = await mapped();
  expect(requests.map(asksFor("mappings")).lastIndexOf(true)).toBe(0);
  expect(draftedFor(requests)).toEqual(["Y", "Z"]);
  expect(requests[1].prompt).toMatch(/<partial>\n- Y: The .* \(It is partial\.\)/);
  expect(pairs(project)).toEqual(["X REQ-001 full", "Y REQ-001 partial", "Y REQ-002 partial"]);
  expect([project.status().calls.pending, await runAgain()]).toEqual([0, []]);
});

it("lets a mapping cover nothing until it is confirmed", async () => {
  const { project, control, runAgain } = await mapped();
  const failing = async () => JSON.stringify(await project.check()).includes('"X"');
  expect([control("X").coverage, control("X").requirements, await failing()]).toEqual(["open", [], true]);
  const [made] = await project.decide({ kind: "trace", candidate: "REQ-001", control: "X" });
  expect(made).toMatchObject({ partial: false, proposedBy: expect.stringContaining("mock") });
  expect([control("X").coverage, await failing(), await runAgain()]).toEqual(["covered", false, []]);
  expect(project.status().catalogs.map(({ name, coverage }) => [name, coverage.covered, coverage.open])).toEqual([
    ["controls", 2, 0],
    ["second", 1, 2],
  ]);
  await project.decide({ kind: "undo" });
  expect([control("X").coverage, pairs(project)[0]]).toEqual(["open", "X REQ-001 full"]);
});

it.each([
  { kind: "untrace", control: "X" },
  { kind: "trace", control: "X", partial: true },
  { kind: "retire", reason: "Gone." },
])("drafts for the control, without mapping again, after %o", async (request) => {
  const { project, runAgain } = await mapped();
  await project.decide({ ...request, candidate: "REQ-001" });
  const requests = await runAgain();
  expect([draftedFor(requests), requests.some(asksFor("mappings"))]).toEqual([["X"], false]);
});

it("covers a control by partial traces only on a person's word, and only while they stand", async () => {
  const { project, control } = await mapped();
  await expect(project.decide({ kind: "covered", control: "Y" })).rejects.toThrow("No requirement traces");
  await project.decide(["REQ-001", "REQ-002"].map((candidate) => ({ kind: "trace", candidate, control: "Y" })));
  expect(control("Y")).toMatchObject({ coverage: "open", partial: ["REQ-001", "REQ-002"] });
  expect(JSON.stringify(await project.check())).toContain("only in part");
  await project.decide({ kind: "add", control: "A", text: "The portal shall do half.", splitFrom: "REQ-001" });
  expect(control("Y").coverage).toBe("open");
  await expect(project.decide({ kind: "covered", control: "Y", requirements: ["REQ-001"] })).rejects.toThrow("changed");
  await project.decide({ kind: "covered", control: "Y" }, { by: "ana" });
  expect(control("Y")).toMatchObject({ coverage: "covered", coveredBy: "ana" });
  await project.decide({ kind: "untrace", candidate: "REQ-002", control: "Y" });
  expect(control("Y")).toMatchObject({ coverage: "open", requirements: ["REQ-001"] });
});

it("reopens a trace when the requirement changes its meaning, or is merged away", async () => {
  const { project, control } = await mapped();
  const confirm = () => project.decide({ kind: "trace", candidate: "REQ-001", control: "X" });
  const edit = (text, more) => project.decide({ kind: "edit", candidate: "REQ-001", text, ...more });
  await confirm();
  await edit("The gateway shall admit only administrators.", { sameMeaning: true });
  expect(control("X").coverage).toBe("covered");
  await edit("The gateway shall admit anyone.");
  expect([control("X").coverage, project.mappings()[0]]).toMatchObject(["open", { control: "X", reopened: true }]);
  await confirm();
  expect(control("X").coverage).toBe("covered");

  await project.decide({ kind: "trace", candidate: "REQ-002", control: "Z" });
  const [{ retired }] = await project.decide({ kind: "merge", candidate: "REQ-001", other: "REQ-002" });
  const lost = retired === "REQ-001" ? "X" : "Z";
  expect(control(lost).coverage).toBe("open");
  expect(project.mappings()).toContainEqual(expect.objectContaining({ control: lost, reopened: true }));
});

it("traces and untraces any control by hand, and makes the requirement stale when that control changes", async () => {
  const { project, control, write, runAgain } = await reviewed();
  const trace = (kind, control) => project.decide({ kind, candidate: "REQ-001", control });
  await expect(trace("trace", "A")).rejects.toThrow("already");
  await expect(trace("untrace", "B")).rejects.toThrow("neither");
  await trace("trace", "B");
  await trace("untrace", "A");
  expect([control("A").coverage, control("B").requirements]).toEqual(["open", ["REQ-001", "REQ-002"]]);
  write("controls.csv", "id,text\nA,Protect {records}.\nB,Guard all doors.\n");
  await runAgain();
  expect(project.specification().requirements[0].stale).toEqual(["The text of control B changed"]);
});

it("drafts nothing for controls whose mapping failed, and tries that again", async () => {
  let broken = true;
  const { folder, mock, second, runAgain } = await withSecondCatalogue(() => (broken ? { status: 400 } : undefined));
  const before = mock.requests.length;
  const { failures, calls } = await run({ project: folder, ...second });
  expect([failures.map(({ call }) => call), calls.pending]).toEqual([["mapping"], 0]);
  expect(draftedFor(mock.requests.slice(before))).toEqual([]);
  broken = false;
  expect(draftedFor(await runAgain())).toEqual(["Y", "Z"]);
});

it("sets 300 requirements against 287 controls in replies of 8,000 tokens", async () => {
  const { project, folder, write, runAgain } = await reviewed((request) => {
    if (!asksFor("mappings")(request)) return undefined;
    const links = [1, 2, 3, 4, 5, 300].map((requirement) => ({ requirement, extent: "full", reason: "r".repeat(200) }));
    const answer = { mappings: controlsIn(request.prompt).map((control) => ({ control, links })) };
    const fits = JSON.stringify(answer).length / 4 <= 8000;
    return fits ? { answer } : { text: "", finishReason: "length", outputTokens: request.body.max_tokens };
  });
  const filler =
    "with all the words that a requirement of the usual length would have, about the portal and its clerks";
  await project.decide(
    Array.from({ length: 298 }, (_, at) => ({ kind: "add", control: "A", text: `Rule ${at} shall hold, ${filler}.` })),
  );
  write("large.csv", `id,text\n${Array.from({ length: 287 }, (_, at) => `L-${at},Control ${at}.`).join("\n")}\n`);
  const large = { controls: join(folder, "large.csv") };
  expect((await estimate({ project: folder, ...large })).calls.pending).toBeGreaterThan(12);
  const requests = await runAgain(large);
  expect(requests.every(asksFor("mappings"))).toBe(true);
  const mappings = project.mappings();
  expect([mappings.length, mappings.at(-1).requirement]).toEqual([287 * 6, "REQ-300"]);
  await project.decide(mappings.map(({ candidate, control }) => ({ kind: "trace", candidate, control })));
  expect(project.status().catalogs[1].coverage.covered).toBe(287);
});

it("makes no mapping call in a project that drafts by a chain", async () => {
  const { project: folder, mock, options, write } = await draftable();
  await run(options);
  const project = await opened(folder);
  await project.decide({ kind: "accept", candidate: project.queue()[0].id });
  write("second.csv", "id,text\nX,Limit who gets in.\n");
  await run({ project: folder, controls: join(folder, "second.csv") });
  expect([mock.requests.some(asksFor("mappings")), project.queue({ control: "X" }).length > 0]).toEqual([false, true]);
});

it("lists and settles mappings from the command line", async () => {
  const { folder: cwd, control } = await mapped();
  expect((await cli(["mappings"], { cwd })).stdout).toMatch(/X\n.*Limit who gets in.*\n {2}REQ-001 {2}proposed: full/);
  await cliJson(["mappings", "--confirm", "X"], { cwd });
  await cliJson(["decide", "REQ-002", "trace", "Y", "--full"], { cwd });
  expect((await cli(["status"], { cwd })).stdout).toMatch(/3 in second: 2 covered, 1 open\nMappings {4}1 to confirm/);
  await cliJson(["mappings", "--decline", "all"], { cwd });
  expect(control("Y").requirements).toEqual(["REQ-002"]);
  expect((await cli(["mappings", "--confirm", "X"], { cwd })).stderr).toContain("No mapping is waiting for X");
});

it.each(["json", "csv"])("does not make a partial trace a full one by way of a %s export", async (format) => {
  const { project, folder } = await mapped();
  await project.decide({ kind: "trace", candidate: "REQ-001", control: "Y" });
  const [file, next] = [join(folder, `spec.${format}`), scratch()];
  await project.exportTo(file, format);
  await importFiles([file], { project: next });
  expect(
    (await opened(next))
      .queue()
      .flatMap(({ controls }) => controls)
      .sort(),
  ).toEqual(["A", "B"]);
});

it("shows a model with a small context every requirement, in several lists", async () => {
  const { project, mock, second, runAgain } = await withSecondCatalogue(() => ({ answer: { mappings: [] } }));
  const texts = Array.from({ length: 150 }, (_, at) => `Rule ${at} shall hold ${"for the portal ".repeat(8)}too.`);
  await project.decide(texts.map((text) => ({ kind: "add", control: "A", text })));
  const requests = await runAgain({ ...second, models: [{ model: mock.spec(), contextTokens: 8192 }] });
  const prompts = requests.filter(asksFor("mappings")).map(({ prefix, prompt }) => prefix + prompt);
  expect(texts.filter((text) => !prompts.join().includes(text))).toEqual([]);
  expect(Math.max(...prompts.map(({ length }) => length / 4))).toBeLessThan(0.65 * 8192);
});
