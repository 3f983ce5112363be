import { readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, describe as group, it } from "vitest";
import { stampOf } from "../src/app/description/stamp.js";
import { digest } from "../src/domain/digest.js";
import { check, correctFigure, describe, estimate, purge, run } from "../src/index.js";
import { openStore } from "../src/store/local/open.js";
import { png } from "./support/documents.js";
import { draftable, opened, SYSTEM } from "./support/projects.js";

const READING = "Gateway → Ledger: manifests over plain HTTP";
const transcribing = ({ images }) => (images.length > 0 ? { answer: { transcript: READING } } : undefined);

async function withFigure(handler = transcribing) {
  const setup = await draftable({ handler });
  setup.write("zones.png", png("red"));
  setup.write("system.md", `${SYSTEM}\n![Zones](zones.png)\n`);
  const options = { ...setup.options, runs: 1, merger: "text", chain: "compact" };
  const shown = () => setup.mock.requests.filter(({ images }) => images.length > 0);
  return { ...setup, options, shown };
}

group("a figure", () => {
  it("counts in the dry run, is read once, and reaches the drafts marked as model-read", async () => {
    const { project, mock, options, shown, write } = await withFigure();
    expect((await describe(options)).omissions).toEqual([
      expect.stringMatching(/Storage: left out a figure \(Zones\)/),
    ]);
    const expected = await estimate(options);
    await run(options);
    expect(expected).toMatchObject({ images: 1, calls: { pending: mock.requests.length } });
    expect(shown().map(({ images }) => images)).toEqual([[`data:image/png;base64,${png("red").toString("base64")}`]]);
    expect(mock.requests.at(-1).prefix).toContain(`[Figure, read by a model] ${READING}`);

    const { passages, omissions } = await describe({ project });
    expect(omissions).toEqual([]);
    expect(passages.filter(({ text }) => !mock.requests.at(-1).prefix.includes(text))).toEqual([]);
    expect(await estimate({ project })).toMatchObject({ images: 0, calls: { pending: 0 } });

    write("system.md", `![Zones](zones.png)\n\n${SYSTEM}`);
    await run({ project });
    expect(shown()).toHaveLength(1);
    write("zones.png", png("blue"));
    await run({ project });
    expect(shown()).toHaveLength(2);
  });

  it("is purged with its file, correction and all, and is read anew if it comes back", async () => {
    const { project, options, write, shown } = await withFigure();
    write("system.md", SYSTEM);
    const both = { ...options, system: ["system.md", "zones.png"].map((name) => join(project, name)) };
    await run(both);
    const [{ id: figure }] = (await describe({ project })).figures;
    await correctFigure({ project, figure, text: "The vault's door code is kept in the gatehouse", by: "ana" });
    await run(options);
    expect((await purge({ project })).files).toEqual(["zones.png"]);
    expect(readFileSync(join(project, "reqfuse.db"), "utf8")).not.toMatch(/over plain HTTP|gatehouse/);

    await run(both);
    expect(shown()).toHaveLength(2);
    expect((await describe({ project })).figures).toMatchObject([{ reading: { text: READING } }]);
  });

  it("is corrected for good, and can be restored", async () => {
    const { project, mock, options, write } = await withFigure();
    await run(options);
    const [{ id: figure }] = (await describe({ project })).figures;
    await correctFigure({ project, figure, text: "Gateway → Ledger: over TLS", by: "ana" });
    expect((await estimate({ project })).calls.pending).toBeGreaterThan(0);

    write("system.md", `${SYSTEM}\nShips pay by card.\n\n![Zones](zones.png)\n`);
    await run({ project, redraft: true });
    expect(mock.requests.at(-1).prefix).toContain("[Figure, corrected by a person] Gateway → Ledger: over TLS");
    expect(mock.requests.at(-1).prefix).not.toContain(READING);

    await correctFigure({ project, figure, text: null });
    expect((await describe({ project })).passages.at(-1).text).toContain(READING);
    await expect(correctFigure({ project, figure: "none", text: "x" })).rejects.toMatchObject({ code: "not-found" });
  });

  it.each([
    ["refuses images", { status: 400, error: "This model does not support image input" }],
    ["is not given them", { answer: { transcript: null } }],
  ])("stays named as left out if the model %s, which is asked only once", async (_, refusal) => {
    const { project, options, shown } = await withFigure(({ images }) => (images.length > 0 ? refusal : undefined));
    const notes = [];
    await run({ ...options, onNote: (note) => notes.push(note) });
    expect(notes).toContainEqual(expect.stringContaining("left out a figure"));
    await run({ project });
    expect(shown()).toHaveLength(1);
    await expect(run({ project, system: [join(project, "zones.png")] })).rejects.toThrow(/has only images and no text/);
  });
});

it("stops at a secret, naming its file and line, until the user says that it is none", async () => {
  const { project, mock, options, write } = await draftable();
  write("system.md", `# Office\n\nThe default is password=harbour123 here.\n`);
  const error = await run(options).catch((thrown) => thrown);
  expect(error.message).toMatch(/system.md, line 3/);
  expect(error.message).not.toContain("harbour123");
  expect(mock.requests).toEqual([]);

  await run({ ...options, allowSecrets: error.fields.choices });
  await run({ project });
  write("system.md", `# Office\n\nThe default is password=another456 here.\n`);
  await expect(run({ project })).rejects.toMatchObject({ fields: { setting: "allowSecrets" } });
});

group("a project from a release that read its files otherwise", () => {
  /** Drafted from `then`, and stored as format 1 would have stored the files as they are `now`. */
  async function draftedEarlier(then, now) {
    const { project, options, write } = await withFigure();
    write("system.md", then);
    await run(options);
    const review = await opened(project);
    await review.decide([{ kind: "accept", candidate: review.queue()[0].id }]);
    write("system.md", now);
    const store = await openStore(project);
    const { title, passages, version } = store.description();
    const stamp = digest(["system.md"], stampOf([join(project, "system.md")]));
    await store.write(() => {
      store.descriptions.put([{ title, passages, version, stamp }]);
      store.setFact("description", { version, stamp });
    });
    store.close();
    const state = async () => ({
      calls: (await estimate({ project })).calls.pending,
      stale: (await opened(project)).queue().filter(({ stale }) => stale).length,
    });
    return { project, write, state, touch: () => utimesSync(join(project, "system.md"), 1, 1) };
  }
  const now = `${SYSTEM.replace("Clerks", "<input type=checkbox> Clerks")}\n![](zones.png)\n`;

  it("is neither redrafted nor stale while the files are unchanged, and is once they are edited", async () => {
    const { project, write, state, touch } = await draftedEarlier(SYSTEM, now);
    expect(await state()).toEqual({ calls: 0, stale: 0 });
    await run({ project });
    touch();
    expect(await state()).toEqual({ calls: 0, stale: 0 });
    write("spec.json", await (await opened(project)).export("json"));
    expect((await check(join(project, "spec.json"))).filter(({ kind }) => kind === "stale-requirement")).toEqual([]);
    expect((await estimate({ project, redraft: true })).images).toBe(1);

    write("system.md", readFileSync(join(project, "system.md"), "utf8").replace("Clerks", "Pilots"));
    expect(await state()).toEqual({ calls: 3, stale: 1 });
  });

  it("is known by its text in a copy that lost the files' times", async () => {
    const { state, touch } = await draftedEarlier(SYSTEM, `${SYSTEM}\n![](zones.png)\n`);
    touch();
    expect(await state()).toEqual({ calls: 0, stale: 0 });
  });
});
