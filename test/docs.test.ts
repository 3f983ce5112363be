import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { load as parse } from "js-yaml";
import { describe, expect, onTestFinished, test } from "vitest";
import { configSchema } from "../src/app/config/schema.js";
import { createProgram } from "../src/cli/program.js";
import { openProject, runExample } from "../src/index.js";
import { costOf } from "../src/models/prices.js";
import { PROVIDERS } from "../src/models/providers.js";
import { parseSpec } from "../src/models/spec.js";
import { BIN } from "./support/cli.js";
import { startMockModel } from "./support/mock-model.js";
import { jsonLines } from "./support/projects.js";
import { scratch } from "./support/scratch.js";

const PAGES = [
  "README.md",
  "CHANGELOG.md",
  ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
];
const TSX = resolve("node_modules/.bin/tsx");
const exec = promisify(execFile);
const read = (path) => readFileSync(path, "utf8");
const blocksOf = (page, language) =>
  Array.from(read(page).matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\`$`, "gms")), ([, code]) => code);

/** A finished review of the example, with the files that the pages speak of beside it. */
async function readersFolder() {
  const folder = scratch({
    "drafts.jsonl": jsonLines([{ run: "r", control: "A", text: "Sign-ins shall be logged." }]),
  });
  await runExample(folder);
  const project = await openProject(folder);
  const queue = project.queue();
  await project.decide(
    queue.map(({ id, validity }) => ({ kind: validity > 0.5 ? "accept" : "reject", candidate: id })),
  );
  const blanks = new Set(project.specification().requirements.flatMap((requirement) => requirement.blanks));
  await project.decide([...blanks].map((name) => ({ kind: "parameter", name, value: "as agreed" })));
  await project.decide(project.status().unsettled.unconfirmed.map((control) => ({ kind: "not-applicable", control })));
  project.close();

  writeFileSync(join(folder, "judgments.jsonl"), jsonLines(queue.map(({ lead }) => ({ id: lead, label: "valid" }))));
  const copies = {
    "architecture.md": "system.md",
    "votes.csv": "votes.csv",
    "reviewed.csv": "votes.csv",
    "new.csv": "votes.csv",
    "runs.csv": "runs.csv",
  };
  for (const [name, source] of Object.entries(copies)) cpSync(join("examples/clinic", source), join(folder, name));
  for (const name of ["finished", "new"]) cpSync(join(folder, "reqfuse.db"), join(folder, name, "reqfuse.db"));
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(resolve("."), join(folder, "node_modules/reqfuse"));
  symlinkSync(resolve("examples"), join(folder, "examples"));
  return folder;
}

/** Points every model that a page names at a mock. */
async function withMockModels(code) {
  const mock = await startMockModel();
  onTestFinished(mock.close);
  return code.replace(/\b(anthropic|openai|ollama):[\w:.-]+/g, (_, name) => mock.spec(name));
}

describe.each(PAGES)("%s", (page) => {
  const commands = blocksOf(page, "sh")
    .join("")
    .replace(/^npm .*\n/gm, "");
  const programs = blocksOf(page, "ts");

  if (commands) {
    test("its commands run, in order", async () => {
      // `review` serves until it is stopped, so here it is stopped once it has printed its address.
      const reqfuse = `reqfuse() {
        if [ "$1" != review ]; then "${process.execPath}" "${BIN}" "$@"; return; fi
        exec 3< <(exec "${process.execPath}" "${BIN}" "$@" --port 0); read -r address <&3; kill $!; [[ $address == http* ]]
      }`;
      const script = `set -euo pipefail\n${reqfuse}\n${await withMockModels(commands)}\necho finished`;
      const { stdout } = await exec("bash", ["-c", script], { cwd: await readersFolder(), maxBuffer: Infinity });
      expect(stdout).toMatch(/finished\n$/);
    }, 180_000);
  }

  if (programs.length > 0) {
    test("its programs type-check and run", async () => {
      const cwd = await readersFolder();
      const files = programs.map((_, index) => `program${index}.mts`);
      for (const [index, file] of files.entries()) {
        writeFileSync(join(cwd, file), await withMockModels(programs[index]));
        expect((await exec(TSX, [file], { cwd })).stdout).toMatch(/\d/);
      }
      const types = ["--types", "node", "--typeRoots", resolve("node_modules/@types"), "--skipLibCheck"];
      await exec(
        resolve("node_modules/.bin/tsc"),
        ["--strict", "--noEmit", "--module", "nodenext", ...types, ...files],
        { cwd },
      );
    }, 180_000);
  }

  test("its settings are valid, and its links lead somewhere", () => {
    const settings = blocksOf(page, "yaml")
      .map((block) => parse(block))
      .filter((value) => !Array.isArray(value));
    expect(settings.map((value) => configSchema.safeParse(value).error).filter(Boolean)).toEqual([]);

    const anchorsOf = (file) =>
      Array.from(read(file).matchAll(/^#+ (.*)$/gm), ([, title]) =>
        title
          .toLowerCase()
          .replace(/[^\w -]/g, "")
          .replaceAll(" ", "-"),
      );
    const broken = Array.from(read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)).filter(
      ([, path, anchor]) => {
        const file = path ? join(dirname(page), path) : page;
        return !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
      },
    );
    expect(broken.map(([link]) => link)).toEqual([]);
  });
});

test("the reference has every command with every option", async () => {
  const names = (await createProgram([])).commands.map((command) => command.name());
  const rows = read("docs/cli.md").split("\n");
  const missing = (await createProgram(names)).commands.flatMap((command) => {
    const row = rows.find((line) => new RegExp(`^\`${command.name()}[ \`]`).test(line)) ?? "";
    const options = command.options.map(({ long }) => long).filter((long) => !["--project", "--json"].includes(long));
    // A row may leave some of its options to the page that their cell links to.
    const cell = row.split("|")[2] ?? "";
    const linked = /\]\(([\w-]+\.md)/.exec(cell)?.[1];
    const listed = `${cell} ${linked ? read(`docs/${linked}`) : ""}`.match(/--[a-z-]+/g) ?? [];
    return [...(row ? [] : [""]), ...options.filter((long) => !listed.includes(long))].map(
      (long) => `${command.name()} ${long}`,
    );
  });
  expect(missing).toEqual([]);
});

test("the pages name only the providers' example models, and each of those has a price", () => {
  const hosted = PAGES.flatMap(
    (page) => read(page).match(/\b(openai|anthropic|google|vertex|mistral|bedrock):[\w.-]*\w/g) ?? [],
  );
  const examples = Object.values(PROVIDERS).map(({ example }) => example);
  const usage = { inputTokens: 1, cachedTokens: 0, outputTokens: 1 };
  expect(hosted.length).toBeGreaterThan(5);
  expect(hosted.filter((spec) => !examples.includes(spec) || !costOf(parseSpec(spec), usage))).toEqual([]);
});

test("the saved JSON Schema is that of the settings; `npm run schema` saves it anew", async () => {
  expect(JSON.parse(read("docs/reqfuse.schema.json"))).toEqual(
    JSON.parse((await exec(TSX, ["scripts/config-schema.ts"])).stdout),
  );
});
