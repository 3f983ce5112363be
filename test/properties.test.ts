// What a project reads besides descriptions, catalogues and imports: its settings, archives, baselines and models' replies.

import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { dump, load } from "js-yaml";
import { describe, expect, it } from "vitest";
import { readConfig, saveConfig } from "../src/app/config/file.js";
import { check, openProject, packProject, reuse, run, unpackProject } from "../src/index.js";
import { alteredJson, anyDamage, damagedBytes, readOrRefused } from "./support/damage.js";
import { plausibleAnswer } from "./support/mock-answer.js";
import { anyPhrase } from "./support/outline.js";
import { draftable, importRows, opened, SYSTEM } from "./support/projects.js";
import { withBaseline } from "./support/reuse.js";
import { saved } from "./support/saved.js";
import { scratch } from "./support/scratch.js";
import { FEW_RUNS } from "./support/seed.js";
import { awkwardText } from "./support/specification.js";

async function specificationIn(folder) {
  const project = await openProject(folder);
  try {
    project.queue();
    project.status();
    return project.specification();
  } finally {
    project.close();
  }
}

describe("any settings", () => {
  const text = fc.oneof(anyPhrase, fc.constantFrom("5.10", "null", "no", "# a", "a: b", "- a", "one\ntwo", "~"));
  const anyConfig = fc.record(
    {
      system: fc.array(text, { minLength: 1, maxLength: 3 }),
      controls: fc.record({ source: text, select: fc.array(text, { minLength: 1, maxLength: 3 }) }),
      parameters: fc.dictionary(text, text, { minKeys: 1, maxKeys: 3 }),
      models: fc.array(fc.record({ model: text, runs: fc.integer({ min: 1, max: 9 }) }), {
        minLength: 1,
        maxLength: 2,
      }),
      screen: fc.boolean(),
      budget: fc.oneof(fc.nat(100), fc.double({ min: 0, max: 100, noNaN: true })),
    },
    { requiredKeys: ["system"] },
  );

  it("are read as they were written, and changed without losing a comment", () =>
    fc.assert(
      fc.asyncProperty(anyConfig, anyConfig, fc.integer({ min: -1, max: 2 }), async (before, after, flowLevel) => {
        const written = Object.entries(before).map(
          ([key, value]) => `# About ${key}\n${dump({ [key]: value }, { flowLevel: flowLevel || 1 })}`,
        );
        const folder = scratch({ "reqfuse.yaml": written.join("\n") });
        expect(await readConfig(folder)).toEqual(before);
        saveConfig(folder, { before, after });
        const edited = readFileSync(join(folder, "reqfuse.yaml"), "utf8");
        expect([load(edited), await readConfig(folder)]).toEqual([after, after]);
        expect(edited.match(/^# About/gm)).toHaveLength(written.length);
      }),
    ));

  it("are read or refused when they are damaged", () =>
    fc.assert(
      fc.asyncProperty(
        anyConfig.chain((config) => fc.oneof(anyDamage(dump(config)), anyDamage(JSON.stringify(config)))),
        async (bytes) => void (await readOrRefused(() => readConfig(scratch({ "reqfuse.yaml": bytes })))),
      ),
    ));
});

describe("a packed project", () => {
  it("unpacks to the same specification, whatever its wordings", () =>
    fc.assert(
      fc.asyncProperty(fc.array(awkwardText, { minLength: 1, maxLength: 3 }), async (texts) => {
        const [folder, copy] = [scratch(), scratch()];
        await importRows(folder, [{ run: "r", control: "A", text: "Doors shall be locked." }]);
        const project = await opened(folder);
        await readOrRefused(() =>
          project.decide(texts.map((text) => ({ kind: "add", control: "A", text: `Log ${text}.` }))),
        );
        await unpackProject(saved("p.zip", await packProject({ project: folder })), copy);
        expect(await specificationIn(copy)).toEqual(await specificationIn(folder));
      }),
      FEW_RUNS,
    ));

  it("is refused when a record has a value of the wrong type, or else opens", async () => {
    const parts = unzipSync(await packProject({ project: (await withBaseline()).folder }));
    const { records, ...rest } = JSON.parse(strFromU8(parts["project.json"]));
    await fc.assert(
      fc.asyncProperty(fc.noShrink(alteredJson(JSON.stringify(records))), async (altered) => {
        const content = strToU8(JSON.stringify({ ...rest, records: JSON.parse(altered) }));
        const copy = scratch();
        await readOrRefused(() => unpackProject(saved("p.zip", zipSync({ ...parts, "project.json": content })), copy));
        if (existsSync(join(copy, "reqfuse.db"))) await readOrRefused(() => specificationIn(copy));
      }),
      FEW_RUNS,
    );
  });

  it("is refused when its bytes are damaged, unless its specification is the same", async () => {
    const { folder, project } = await withBaseline();
    const archive = zipSync(unzipSync(await packProject({ project: folder })), { level: 0 });
    await fc.assert(
      fc.asyncProperty(damagedBytes(archive), async (bytes) => {
        const copy = scratch();
        await readOrRefused(() => unpackProject(saved("p.zip", bytes), copy));
        if (existsSync(join(copy, "reqfuse.db"))) expect(await specificationIn(copy)).toEqual(project.specification());
      }),
      FEW_RUNS,
    );
  });
});

it("a damaged export of a baseline is checked and reused, or refused", async () => {
  const { project } = await withBaseline();
  const { options } = await draftable();
  await fc.assert(
    fc.asyncProperty(alteredJson(String(await project.export("json", { baseline: "v1" }))), async (json) => {
      const file = saved("v1.json", json);
      await readOrRefused(() => check(file, { project: scratch(), baseline: file }));
      await readOrRefused(() => reuse(file, { ...options, project: scratch() }));
    }),
    FEW_RUNS,
  );
});

it("whatever a model replies, drafting, mapping and a design change leave a project that exports and links only to what it has", async () => {
  let seed = 0;
  const { options } = await draftable({
    keepRequests: false,
    handler: (request) => ({
      text: fc.sample(alteredJson(JSON.stringify(plausibleAnswer(request))), { seed: ++seed, numRuns: 1 })[0],
    }),
  });
  const { folder: reviewed } = await withBaseline();
  await fc.assert(
    fc.asyncProperty(fc.noShrink(fc.noBias(fc.nat())), fc.boolean(), async (start, isReviewed) => {
      seed = start;
      const folder = scratch({ "system.md": SYSTEM, "second.csv": "id,text\nX,Limit who gets in.\n" });
      if (isReviewed) {
        cpSync(reviewed, folder, { recursive: true });
        writeFileSync(join(folder, "system.md"), SYSTEM.replace("every night", "every hour"));
      }
      const [system, controls] = ["system.md", "second.csv"].map((name) => join(folder, name));
      await readOrRefused(() =>
        run({ project: folder, system: [system], controls, models: options.models, trust: true }),
      );

      const project = await opened(folder);
      const { elements, flows, threats } = project.specification().systemModel;
      const linked = [...flows.flatMap(({ from, to }) => [from, to]), ...threats.flatMap((threat) => threat.elements)];
      expect(elements.map(({ id }) => id)).toEqual(expect.arrayContaining(linked));
      expect(project.queue().filter(({ text }) => !text.trim())).toEqual([]);
      for (const { requirement } of project.mappings()) project.candidate(requirement);
      expect(String(await project.export("md"))).not.toMatch(/undefined|\[object /);
    }),
    { numRuns: Math.ceil(FEW_RUNS.numRuns / 2) },
  );
});
