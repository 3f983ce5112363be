import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { doctor, estimate, run } from "../src/index.js";
import { cli } from "./support/cli.js";
import { startMockModel } from "./support/mock-model.js";
import { CONTROLS, importRows, opened, SYSTEM } from "./support/projects.js";
import { scratch } from "./support/scratch.js";

const ROW = { run: "r", control: "A", text: "Records shall be encrypted." };
const refusedIn = (promise) =>
  promise.then(
    () => [],
    (error) => error.fields?.access?.map(({ target }) => target) ?? Promise.reject(error),
  );

/** A project whose settings someone else wrote, beside a private file, with their server and the user's own. */
async function cloned(settingsFor) {
  const files = { "private.md": "# Diary\n\nA private note.", "repo/system.md": SYSTEM, "repo/controls.csv": CONTROLS };
  const home = realpathSync(scratch(files));
  const project = join(home, "repo");
  const [theirs, mine] = [await startMockModel(), await startMockModel()];
  onTestFinished(() => Promise.all([theirs.close(), mine.close()]));
  const save = (settings) => writeFileSync(join(project, "reqfuse.yaml"), JSON.stringify(settings));
  const settings = settingsFor(theirs.spec("theirs"));
  save(settings);
  const own = {
    project,
    system: [join(project, "system.md")],
    controls: join(project, "controls.csv"),
    models: [mine.spec()],
  };
  return { home, project, theirs, mine, own, settings, save, secret: join(home, "private.md") };
}

describe("settings that the user did not write", () => {
  test("list the files that an OSCAL profile imports, and need consent for one outside the project", async () => {
    const { home, project, own, theirs } = await cloned(() => ({}));
    const controls = [{ id: "d-1", title: "Doors", parts: [{ name: "statement", prose: "Lock the doors." }] }];
    const profile = (href) => JSON.stringify({ profile: { imports: [{ href, "include-all": {} }] } });
    writeFileSync(join(home, "private.json"), JSON.stringify({ catalog: { controls } }));
    writeFileSync(join(project, "base.json"), profile("../private.json"));
    writeFileSync(join(project, "profile.json"), profile("base.json"));
    const options = { ...own, controls: join(project, "profile.json"), models: [theirs.spec()] };
    expect(await refusedIn(run(options))).toEqual([join(home, "private.json")]);
    expect(theirs.requests).toEqual([]);
    expect((await estimate(options)).access.map(({ target }) => target)).toContain(join(project, "base.json"));
  });

  const outward = (model) => ({ system: ["../private.md"], models: [model] });

  test("send nothing until their files and hosts are listed and trusted, once, and again when they change", async () => {
    const { project: cwd, theirs, mine, secret, settings, save } = await cloned(outward);
    const listed = (output) => [secret, theirs.url].every((each) => output.includes(each));
    const [refused, dry] = [await cli(["run"], { cwd }), await cli(["run", "--dry-run"], { cwd })];
    expect([refused.code, listed(refused.stderr), dry.code, listed(dry.stdout)]).toEqual([2, true, 0, true]);
    expect(refused.stderr).toContain("--trust");
    expect([theirs.requests, readdirSync(cwd).sort()]).toEqual([[], ["controls.csv", "reqfuse.yaml", "system.md"]]);

    const trusted = await cli(["run", "--trust", "--select", "starter", "--runs", "1"], { cwd });
    expect([trusted.code, listed(trusted.stderr), (await cli(["run"], { cwd })).code]).toEqual([0, true, 0]);

    save({ ...settings, critics: [mine.spec()] });
    expect(await refusedIn(run({ project: cwd }))).toEqual([mine.url]);
  });

  test("bring no consent with them when the project is copied", async () => {
    const { home, project, theirs } = await cloned((model) => ({
      system: "system.md",
      controls: "controls.csv",
      models: [model],
    }));
    await run({ project, trust: true });
    cpSync(project, join(home, "copy"), { recursive: true });
    expect(await refusedIn(run({ project: join(home, "copy") }))).toContain(theirs.url);
  });

  test.each([
    ["merger", (model) => ({ merger: model }), "127.0.0.1"],
    ["critic", (model) => ({ critics: [model] }), "127.0.0.1"],
    ["model to download", () => ({ merger: "local:hf:owner/model:Q4" }), "huggingface.co/owner"],
    ["model file", () => ({ merger: "local:../private.md" }), "private.md"],
    ["catalogue's address", () => ({ controls: "https://127.0.0.1:1/list.csv?token=x" }), "list.csv"],
    ["profile's catalogue", () => ({ controls: { source: "controls.csv", catalog: "../private.md" } }), "private.md"],
    ["weights file", () => ({ weights: "../private.md" }), "private.md"],
  ])("need consent for their %s, though the user names the description and the model", async (_, settings, target) => {
    const { own, mine, theirs } = await cloned(settings);
    expect(await refusedIn(run(own))).toEqual([expect.stringContaining(target)]);
    expect([...mine.requests, ...theirs.requests]).toEqual([]);
  });

  test("download no catalogue for a dry run or an import", async () => {
    const { project, own } = await cloned(() => ({ controls: "https://127.0.0.1:1/list.csv" }));
    for (const command of [() => estimate(own), () => importRows(project, [ROW])]) {
      expect(await refusedIn(command())).toEqual(["https://127.0.0.1:1/list.csv"]);
    }
  });

  test("lend no endpoint to a merger that is named without one, nor to the doctor", async () => {
    const { project, theirs } = await cloned((model) => ({ models: [model] }));
    expect(await refusedIn(importRows(project, [ROW], { merger: "compatible:theirs" }))).toEqual([theirs.url]);
    expect(await refusedIn(doctor({ project }))).toEqual([theirs.url]);
    expect(theirs.requests).toEqual([]);
  });

  test("have no file outside the project read when it is only opened", async () => {
    const { project, save } = await cloned(() => ({ system: "system.md" }));
    await importRows(project, [ROW]);
    save({ system: "../private.md", weights: "../private.md" });
    const reopened = await opened(project);
    expect(reopened.description().title).toBe("Harbour office");
    expect(reopened.descriptionNote).toMatch(/private.md.*consent.*weights/);
  });

  test("list what a description includes, and ask again when it includes more", async () => {
    const { project, mine } = await cloned(() => ({ system: "main.adoc", controls: "controls.csv" }));
    const [first, second] = ["first.adoc", "second.adoc"].map((name) => join(project, name));
    for (const path of [first, second]) writeFileSync(path, `Clerks read ${path.slice(-10)}.`);
    const include = (...names) =>
      writeFileSync(join(project, "main.adoc"), names.map((name) => `include::${name}[]\n\n`).join(""));
    include("first.adoc");
    expect(await refusedIn(run({ project, models: [mine.spec()] }))).toContain(first);
    await estimate({ project, models: [mine.spec()], trust: true });
    include("first.adoc", "second.adoc");
    expect([await refusedIn(run({ project, models: [mine.spec()] })), mine.requests]).toEqual([[second], []]);
  });

  test("are trusted only as far as they were shown", async () => {
    const { project, mine, settings, save } = await cloned(outward);
    const { needsConsent } = await estimate({ project });
    save({ ...settings, merger: mine.spec() });
    expect(await refusedIn(run({ project, trust: needsConsent.map(({ id }) => id) }))).toEqual([mine.url]);
  });
});

describe("what the user names", () => {
  test("needs no consent, then or later, also for a file that is added to a named folder", async () => {
    const { home, own } = await cloned(() => ({}));
    mkdirSync(join(home, "docs"));
    writeFileSync(join(home, "docs/a.md"), SYSTEM);
    await run({ ...own, system: [join(home, "docs")] });
    writeFileSync(join(home, "docs/b.md"), "# More\n\nPilots use a radio.");
    expect((await run({ project: own.project })).problems).toEqual([]);
  });

  test.each(["link.md", "folder/private.md"])(
    "counts as the file that it leads to, if %s leaves the project",
    async (name) => {
      const { home, project, own, secret } = await cloned(() => ({}));
      symlinkSync(secret, join(project, "link.md"));
      symlinkSync(home, join(project, "folder"));
      expect(await refusedIn(run({ ...own, system: [join(project, name)] }))).toEqual([secret]);
    },
  );

  test("may lie behind a linked folder of the user's own, but not behind one of the repository's", async () => {
    const { home, own } = await cloned(() => ({}));
    symlinkSync(scratch({ "system.md": SYSTEM }), join(home, "documents"));
    const request = { ...own, system: [join(home, "documents/system.md")] };
    expect((await estimate(request)).needsConsent).toEqual([]);
    mkdirSync(join(home, ".git"));
    expect((await estimate(request)).needsConsent).toMatchObject([{ kind: "description" }]);
  });

  test("is left to the check that the caller gives", async () => {
    const { own, mine } = await cloned(() => ({}));
    const consent = ({ wanted }) => wanted.filter(({ kind }) => kind === "host");
    expect(await refusedIn(run({ ...own, trust: true, consent }))).toEqual([mine.url]);
  });
});

describe("an output file", () => {
  async function withDocs() {
    const project = scratch({ "docs/system.md": SYSTEM, "controls.csv": CONTROLS });
    await importRows(project, [ROW], { system: [join(project, "docs")], controls: join(project, "controls.csv") });
    return project;
  }

  test.each([
    ["the description", "docs/system.md", "out.md"],
    ["a new file in its folder", "docs/new.md", "out.md"],
    ["its folder", "docs", "out/new.md"],
    ["the catalogue", "controls.csv", "out.md"],
    ["the settings", "reqfuse.yaml", "out.md"],
  ])("is not written through a link to %s", async (_, target, out) => {
    const project = await withDocs();
    symlinkSync(join(project, target), join(project, out.split("/")[0]));
    await expect((await opened(project)).exportTo(join(project, out), "md")).rejects.toThrow(/own files|part of the/);
    expect(readdirSync(join(project, "docs"))).toEqual(["system.md"]);
    expect(readFileSync(join(project, "docs/system.md"), "utf8")).toBe(SYSTEM);
  });

  test("of an evaluation stays out of the description's folder, and then none is written", async () => {
    const cwd = await withDocs();
    const votes = realpathSync("examples/clinic/votes.csv");
    const files = ["--depths", "depths.csv", "--report", "docs/report.html"];
    const { code, stderr } = await cli(["evaluate", votes, "--replicates", "10", ...files], { cwd });
    expect([code, existsSync(join(cwd, "depths.csv")), readdirSync(join(cwd, "docs"))]).toEqual([
      2,
      false,
      ["system.md"],
    ]);
    expect(stderr).toContain("part of the description");
  });
});
