import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { cli, cliJson } from "./support/cli.js";
import { startMockModel } from "./support/mock-model.js";
import { CONTROLS, draftable, jsonLines, SYSTEM } from "./support/projects.js";
import { scratch } from "./support/scratch.js";

const ROWS = [
  { id: "s1", run: "r1", control: "A", text: "The portal shall log every sign-in." },
  { id: "s2", run: "r2", control: "A", text: "The portal shall log every sign-in." },
  { id: "s3", run: "r2", control: "B", text: "Backups shall be \u001b[2Jencrypted\u009b." },
];

async function imported(files = {}) {
  const cwd = scratch({ "drafts.jsonl": jsonLines(ROWS), ...files });
  await cliJson(["import", "drafts.jsonl"], { cwd });
  return { cwd };
}

test("from a description to an export, with the project in another folder", async () => {
  const { project: cwd, mock } = await draftable();
  const inProject = (...args) => cli([...args, "--project", "out/p"], { cwd });
  const { code, stdout, stderr } = await inProject(
    "run",
    "system.md",
    "--controls",
    "controls.csv",
    "--model",
    mock.spec(),
  );
  expect([code, stdout, stderr]).toEqual([
    0,
    expect.stringContaining("3/3 runs"),
    expect.stringContaining("8/8 calls"),
  ]);
  expect(readdirSync(join(cwd, "out/p")).sort()).toEqual([".gitignore", "reqfuse.db", "reqfuse.yaml"]);

  expect((await inProject("decide", "A#1", "accept", "--priority", "high", "--by", "analyst")).stdout).toMatch(
    /as REQ-001/,
  );
  await inProject("decide", "A#2", "reject", "--reason", "Template drift");
  await inProject("decide", "B", "confirm", "--reason", "Nobody signs in");
  expect((await inProject("history")).stdout).toMatch(/Rejected A#2 as template-drift.*control B not applicable/s);
  const kindsOf = async (...filter) =>
    JSON.parse((await inProject("history", "--json", ...filter)).stdout).map(({ kind }) => kind);
  expect([
    await kindsOf("--by", "Analyst"),
    await kindsOf("--about", "req-1"),
    await kindsOf("--search", "nobody"),
  ]).toEqual([["accept", "set"], ["accept", "set"], ["not-applicable"]]);
  expect((await inProject("show", "REQ-001")).stdout).toMatch(/Statements.*Cited passages.*Clerks use the portal/s);
  expect((await inProject("export")).stdout).toMatch(/REQ-001.*High.*analyst.*Nobody signs in/s);
  await inProject("export", "--out", "spec.json");
  expect((await inProject("check", "spec.json")).code).toBe(0);
});

describe("bad input gets one line, exit code 2 and no project", async () => {
  const dead = await startMockModel();
  await dead.close();
  const run = (system, model, ...rest) => ["run", system, "--controls", "controls.csv", "--model", model, ...rest];

  test.each([
    [run("absent.md", dead.spec()), /absent\.md/],
    [run("empty.md", dead.spec()), /empty\.md is empty/],
    [run("binary.md", dead.spec()), /binary\.md/],
    [run("system.md", "acme:large"), /Unknown provider.*anthropic/],
    [run("system.md", `openai:gpt@${dead.url}`, "--select", "Z"), /matches no control/],
    [run("system.md", dead.spec(), "--runs", "0"), /whole number/],
    [["run", "system.md"], /no model to draft with. Name one with --model/],
    [["run"], /no system description. Name its files/],
    [["import", "absent.jsonl"], /absent\.jsonl/],
    [["import", "controls.csv"], /looks like a control catalogue/],
    [["check", "system.md"], /no folder/],
    [["queue"], /no project/],
  ])("%j", async (args, message) => {
    const cwd = scratch({
      "system.md": SYSTEM,
      "controls.csv": CONTROLS,
      "empty.md": "",
      "binary.md": new Uint8Array([0, 159, 146, 150, 0]),
    });
    const { code, stdout, stderr } = await cli([...args, "--project", "new/project"], { cwd });
    expect({ code, stdout, lines: stderr.trim().split("\n") }).toEqual({
      code: 2,
      stdout: "",
      lines: [expect.stringMatching(message)],
    });
    expect(existsSync(join(cwd, "new"))).toBe(false);
  });
});

test.each([
  ["modles: []", /modles/],
  ["models:\n  - { model: 'a:b', runs: many }", /"runs" of item 1 of "models" must be/],
  ["chain: [", /not valid YAML/],
])("a reqfuse.yaml with %j is named with its fault", async (yaml, message) => {
  const { code, stderr } = await cli(["run"], { cwd: scratch({ "reqfuse.yaml": yaml }) });
  expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
});

describe("import", () => {
  test("of the same file changes nothing, and of other content under an id is refused whole", async () => {
    const clash = [
      { id: "s9", run: "r3", control: "A", text: "New." },
      { ...ROWS[0], text: "Changed." },
    ];
    const options = await imported({ "clash.jsonl": jsonLines(clash) });
    const before = await cliJson(["queue"], options);
    await cliJson(["import", "drafts.jsonl"], options);
    expect(await cli(["import", "clash.jsonl"], options)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('"s1"'),
    });
    expect(await cliJson(["queue"], options)).toEqual(before);
  });

  test("keeps two runs' files of one name apart, and says how it read a file", async () => {
    const rows = (text) => jsonLines([{ control: "Z", text }]);
    const options = await imported({ "a/out.jsonl": rows("One."), "b/out.jsonl": rows("Two.") });
    expect((await cli(["import", "a/out.jsonl", "--dry-run"], options)).stdout).toMatch(
      /1 statement from 1 run.*added: Z/,
    );
    expect(await cli(["import", "a/out.jsonl", "b/out.jsonl"], options)).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/rename/),
    });
    expect((await cliJson(["status"], options)).statements).toBe(ROWS.length);
  });

  test("leaves a silent run's votes missing, until a row says that it answered", async () => {
    const options = await imported({
      "answer.jsonl": jsonLines([{ run: "r1", control: "B", outcome: "not-applicable" }]),
    });
    expect((await cliJson(["show", "B#1"], options)).support).toEqual({ yes: 1, cast: 1 });
    await cliJson(["import", "answer.jsonl"], options);
    expect((await cliJson(["show", "B#1"], options)).support).toEqual({ yes: 1, cast: 2 });
  });

  test("of the team's requirements shows which of them the drafts confirm", async () => {
    const team = "id,control,requirement\nT1,A,The portal shall log every sign-in.\nT2,A,Clerks shall wear badges.\n";
    const options = await imported({ "team.csv": team });
    await cliJson(["import", "team.csv"], options);
    await cliJson(["import", "team.csv"], options);
    const queue = await cliJson(["queue", "--control", "A"], options);
    expect(queue.map(({ origin, support }) => [origin, support.yes])).toEqual([
      ["team", 2],
      ["team", 0],
    ]);
  });
});

test("a model's text cannot steer the terminal", async () => {
  const options = await imported();
  for (const args of [["queue"], ["queue", "--json"], ["show", "B#1"]]) {
    const { stdout } = await cli(args, options);
    expect(stdout).toContain("encrypted");
    expect(stdout).not.toMatch(/[^\n\P{Cc}]/u);
  }
});

test("an export never replaces the project's own files", async () => {
  const options = await imported();
  const before = readFileSync(join(options.cwd, "reqfuse.db"));
  expect((await cli(["export", "--format", "csv", "--out", "reqfuse.db"], options)).code).toBe(2);
  expect(readFileSync(join(options.cwd, "reqfuse.db")).equals(before)).toBe(true);
});
