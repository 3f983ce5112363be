import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { readCorpus, scoreQueue } from "../bench/merging/corpus.js";
import { textGroups } from "../bench/merging/text-groups.js";
import { openProject } from "../src/index.js";
import { importRows } from "./support/projects.js";
import { scratch } from "./support/scratch.js";
import { hasShared, shared } from "./support/shared.js";

describe.runIf(hasShared())("the text merger", () => {
  it.each([
    ["ai4i4", { area: 0.47, mergeF: 0.5, buried: 15 }],
    ["atomic", { area: 0.46, mergeF: 0.74, buried: 12 }],
  ])("groups %s much as its judges did", async (corpus, bounds) => {
    const [folder, statements] = [scratch(), readCorpus(corpus)];
    await importRows(
      folder,
      statements.map(({ id, run, model, control, text, title }) => ({ id, run, model, control, text, title })),
    );
    const project = await openProject(folder);
    const score = scoreQueue(project.queue(), statements);
    project.close();
    expect(score.dropped).toBe(0);
    expect(score.area).toBeGreaterThanOrEqual(bounds.area);
    expect(score.mergeF).toBeGreaterThanOrEqual(bounds.mergeF);
    expect(score.buried).toBeLessThanOrEqual(bounds.buried);
  });

  const twins = () =>
    readFileSync(shared("cases/twins.jsonl"), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  const rowsOf = (run, side) =>
    twins().map((pair, at) => ({ id: `${run}${at}`, run, control: `C${at}`, text: pair[side] }));

  it("lets no twins share votes", () => {
    const groups = textGroups([...rowsOf("a", 0), ...rowsOf("b", 1), ...rowsOf("c", 0)]);
    expect(groups.map(({ statements }) => statements.map((id) => id[0]).join(""))).toEqual(
      twins().flatMap(() => [expect.stringMatching(/^(ac|b)$/), expect.stringMatching(/^(ac|b)$/)]),
    );
  });

  it.each(["accept", "reject"])("keeps a twin open, beside one that the analyst chose to %s", async (kind) => {
    const folder = scratch();
    await importRows(folder, rowsOf("a", 0));
    const project = await openProject(folder);
    await project.decide(project.queue().map(({ id }) => ({ kind, candidate: id })));
    await importRows(folder, [...rowsOf("b", 1), ...rowsOf("c", 1)]);
    const open = project.queue({ status: ["open"] });
    project.close();
    expect(open.map(({ text }) => text).sort()).toEqual(
      twins()
        .map(([, twin]) => twin)
        .sort(),
    );
  });
});
