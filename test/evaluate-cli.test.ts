import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, cliJson } from "./support/cli.js";
import { scratch } from "./support/scratch.js";

const VOTES = `candidate,control,label,a1,a2,b1
u1,C1,valid,1,1,1
u2,C2,valid,1,1,0
u3,C1,valid,1,0,0
u4,C2,hallucinated,0,1,1
u5,C1,hallucinated,0,0,1
u6,C2,,0,0,1
`;
const TABLE = ["votes.csv", "--runs-file", "runs.csv"];
const folder = () => ({ cwd: scratch({ "votes.csv": VOTES, "runs.csv": "run,model\na1,a\na2,a\nb1,b\n" }) });

test("fuse shows ties as ties, and its JSON serves as weights", async () => {
  const where = folder();
  const { stdout } = await cli(["fuse", ...TABLE, "--method", "uniform"], where);
  expect(stdout.match(/^\d(?= +u)/gm)).toEqual(["1", "2", "2", "4", "4", "4"]);

  const fitted = await cliJson(["fuse", ...TABLE, "--method", "naive-bayes"], where);
  expect(fitted.weights.a).toBeCloseTo(Math.log((5.5 / 1.5) * (3.5 / 1.5)), 12);
  writeFileSync(join(where.cwd, "weights.json"), JSON.stringify(fitted));
  expect((await cliJson(["fuse", ...TABLE, "--weights", "weights.json"], where)).ranking).toEqual(fitted.ranking);
});

test("evaluate prints its tables, and writes the files that are asked for", async () => {
  const where = folder();
  const files = ["--report", "out/report.html", "--figures", "out", "--depths", "out/depths.csv"];
  const { code, stdout } = await cli(["evaluate", ...TABLE, ...files], where);
  expect(code).toBe(0);
  expect(stdout).toMatch(/biased sample.*OPERATING POINTS.*GLOBAL METRICS.*PAIRED DIFFERENCES.*THE NEXT RUN/s);
  expect(readdirSync(join(where.cwd, "out"))).toEqual([
    "coverage.svg",
    "curves.svg",
    "depths.csv",
    "estimation.svg",
    "report.html",
  ]);
});

test("evaluate takes its settings from options", async () => {
  const options = "--method naive-bayes --at 1 2 --beta 1 --cost-ratio 2 --replicates 7 --seed 3".split(" ");
  const evaluation = await cliJson(["evaluate", ...TABLE, ...options], folder());
  expect(evaluation).toMatchObject({ candidates: 5, unlabelled: 1, beta: 1, youdenWeight: 6 / 8 });
  expect(evaluation.bootstrap).toMatchObject({ replicates: 7, seed: 3 });
  expect(Object.keys(evaluation.methods)).toEqual(["uniform", "naive-bayes"]);
  expect(Object.keys(evaluation.methods.uniform.at)).toEqual(["1", "2", "3"]);
  expect(evaluation).not.toHaveProperty("series");
});

test("with no table, evaluate measures the project's own decisions", async () => {
  const drafts = [
    ["a", "The gateway shall lock an account after repeated failed logins."],
    ["b", "The gateway shall lock an account after repeated failed logins."],
    ["a", "Backups shall be encrypted before they leave the site."],
    ["b", "Visitors shall wear a badge in the warehouse."],
  ].map(([run, text], at) => JSON.stringify({ id: `s${at}`, run, model: "m", control: `C${Math.max(at, 1)}`, text }));
  const where = { cwd: scratch({ "drafts.jsonl": drafts.join("\n") }) };
  await cliJson(["import", "drafts.jsonl"], where);
  expect(await cli(["evaluate"], where)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/No candidate is labelled/),
  });

  const [first, second] = await cliJson(["queue"], where);
  await cli(["decide", first.id, "accept"], where);
  await cli(["decide", second.id, "reject"], where);
  expect(await cliJson(["evaluate"], where)).toMatchObject({ candidates: 2, valid: 1, unlabelled: 1 });
});

test.each([
  [["fuse", "absent.csv"], /absent.csv does not exist/],
  [["evaluate", ...TABLE, "--at", "99"], /cannot be 99/],
  [["evaluate", ...TABLE, "--method", "borda"], /uniform, naive-bayes/],
  [["evaluate", ...TABLE, "--depths", "./votes.csv"], /Write to another file/],
])("%j is refused in one line", async (args, message) => {
  const where = folder();
  const { code, stdout, stderr } = await cli(args, where);
  expect({ code, stdout, lines: stderr.trim().split("\n") }).toEqual({
    code: 2,
    stdout: "",
    lines: [expect.stringMatching(message)],
  });
  expect(readFileSync(join(where.cwd, "votes.csv"), "utf8")).toBe(VOTES);
});
