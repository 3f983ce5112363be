import { execFile, execFileSync, spawn, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { EXPORT_FORMATS } from "../../src/export/formats.js";
import { draftable } from "../support/projects.js";
import { scratch } from "../support/scratch.js";

const cwd = mkdtempSync(join(tmpdir(), "reqfuse-package-"));
const bin = join(cwd, "node_modules/.bin/reqfuse");
const exec = (command, ...args) => execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe" });

afterAll(() => rmSync(cwd, { recursive: true, force: true }));

// With scripts off, whatever needed a compiler or a download would fail below. An engine warning is an error.
beforeAll(() => {
  execFileSync("npm", ["pack", "--pack-destination", cwd], { stdio: "pipe" });
  const [tarball] = readdirSync(cwd);
  writeFileSync(join(cwd, "package.json"), '{ "type": "module", "private": true }');
  exec("npm", "install", "--engine-strict", "--ignore-scripts", `./${tarball}`);
  exec(bin, "example", "--project", "clinic");
});

test("the command line ranks the example, and writes every export", () => {
  const [best] = JSON.parse(exec(bin, "queue", "--json", "--project", "clinic"));
  exec(bin, "decide", best.id, "accept", "--project", "clinic");
  for (const format of Object.keys(EXPORT_FORMATS)) {
    exec(bin, "export", "--format", format, "--out", format, "--project", "clinic");
    expect(statSync(join(cwd, format)).size, format).toBeGreaterThan(50);
  }
  expect(JSON.parse(exec(bin, "controls", "--json")).length).toBeGreaterThan(90);
});

/** From a description to a signed document, with a mock model, by the program installed in `folder`. */
async function runMainJob(folder) {
  const { project, mock } = await draftable();
  const env = { ...process.env, XDG_CONFIG_HOME: scratch() };
  const reqfuse = async (...args) =>
    (
      await promisify(execFile)(join(folder, "node_modules/.bin/reqfuse"), args, {
        cwd: project,
        env,
        maxBuffer: Infinity,
      })
    ).stdout;
  await reqfuse("run", "system.md", "--model", mock.spec());
  const [best] = JSON.parse(await reqfuse("queue", "--json"));
  await reqfuse("decide", best.id, "accept");
  await reqfuse("baseline", "1.0");
  await reqfuse("approve", "1.0", "--role", "Security lead");
  await reqfuse("export", "--baseline", "1.0", "--out", "specification.docx");
  expect(statSync(join(project, "specification.docx")).size).toBeGreaterThan(5000);
  expect(await reqfuse("export", "--baseline", "1.0", "--format", "md")).toContain("Security lead");
}

test("the tarball does the main job", () => runMainJob(cwd));

// npm builds a git dependency with its `prepare` script, from what is committed.
test("so does a git URL", async () => {
  const folder = scratch({ "package.json": '{ "private": true }' });
  execFileSync("npm", ["install", "--engine-strict", `git+${pathToFileURL(".")}`], { cwd: folder, stdio: "pipe" });
  await runMainJob(folder);
});

test("every module loads, so no dependency is missing", () => {
  const dist = join(cwd, "node_modules/reqfuse/dist");
  const modules = readdirSync(dist, { recursive: true }).filter((name) => /^(?!web|cli.main).*\.js$/.test(name));
  const script = `for (const file of ${JSON.stringify(modules.map((name) => join(dist, name)))}) await import(file);`;
  writeFileSync(join(cwd, "load.js"), script);
  expect(modules.length).toBeGreaterThan(100);
  expect(spawnSync(process.execPath, ["load.js"], { cwd, encoding: "utf8" })).toMatchObject({ status: 0, stderr: "" });
});

test.each([
  ["the workbench", ["review", "--no-open", "--project", "clinic"]],
  ["the team's server", ["serve", "--data", "server", "--port", "0"]],
])("%s is served, with its script", async (_, args) => {
  const server = spawn(bin, args, { cwd });
  onTestFinished(() => server.kill());
  // A server that dies ends its output, so this fails where waiting for data would hang.
  const { value: url } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
  expect(url).toMatch(/^http/);
  const page = await (await fetch(url)).text();
  const script = await fetch(new URL(/src="([^"]+)"/.exec(page)[1], url));
  expect([script.status, script.headers.get("content-type")]).toEqual([200, expect.stringContaining("javascript")]);
});

test("the library runs, and its types hold a caller to account", () => {
  const program = `import { openProject } from "reqfuse";
    const project = await openProject("clinic");
    console.log(project.queue({ top: 3 }).length);
    // @ts-expect-error
    await project.decide({ kind: "bless" }).catch(() => {});`;
  for (const name of ["use.ts", "use.js"]) writeFileSync(join(cwd, name), program);
  expect(exec(process.execPath, "use.js")).toBe("3\n");
  const types = ["--types", "node", "--typeRoots", resolve("node_modules/@types")];
  const checked = spawnSync(
    resolve("node_modules/.bin/tsc"),
    ["--strict", "--noEmit", "--module", "nodenext", ...types, "use.ts"],
    { cwd, encoding: "utf8" },
  );
  expect(checked).toMatchObject({ status: 0, stdout: "" });
});
