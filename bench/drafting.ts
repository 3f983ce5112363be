import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { groupBy } from "../src/domain/collections.js";
import { roughTokens } from "../src/domain/question.js";
import type { Statement } from "../src/domain/statement.js";
import { controlsIn } from "../test/support/mock-answer.js";
import { type MockOptions, type MockRequest, startMockModel } from "../test/support/mock-model.js";
import { catalogOf, ordeal, reqfuse } from "../test/support/mock-ordeal.js";
import { shared } from "../test/support/shared.js";
import { scratchFolder } from "./support/measure.js";

const JOB = { controls: 300, runs: 24, concurrency: 64 };
const LATENCY_MS = 200;
/** The paper's chain makes four calls per control and run, three of which carry the description. */
const PAPER = { controls: 10, calls: 4, copies: 3 };
const REPORT_USAGE =
  'data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))';

const corpus = (file: string): string => shared("corpus", "ai4i4", file);
const scratch = scratchFolder();
const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
const row = (...cells: (string | number)[]): void => console.log(`| ${cells.join(" | ")} |`);

/** Answers each control with what the corpus's 24 runs wrote for one of theirs, so that merging has real work to do. */
function corpusDrafts(): MockOptions["handler"] {
  const lines = readFileSync(corpus("statements.jsonl"), "utf8").trim().split("\n");
  const byControl = groupBy(
    lines.map((line): Statement => JSON.parse(line)),
    ({ control }) => control,
  );
  const runsByControl = [...byControl.values()].map((statements) => [
    ...groupBy(statements, ({ run }) => run).values(),
  ]);
  const unsent = new Map<string, Statement[][]>();
  return ({ prompt, schema }) => {
    if (!schema?.properties?.requirements) return undefined;
    const [control = ""] = controlsIn(prompt);
    const runs = unsent.get(control) ?? [...(runsByControl[unsent.size % runsByControl.length] ?? [])];
    unsent.set(control, runs);
    const grounds = { reasoning: "The description names these.", passages: ["P1"], verification: "Test it." };
    const requirements = (runs.pop() ?? []).map(({ title = "", text }) => ({ title, text, ...grounds }));
    return { answer: { applicability: { reason: "It has these.", applies: true }, bindings: [], requirements } };
  };
}

async function runJob(name: string, args: string[], options: MockOptions) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, "controls.csv"), catalogOf(JOB.controls));
  const mock = await startMockModel({ handler: corpusDrafts(), ...options });
  const job = [
    "--chain",
    "compact",
    "--model",
    mock.spec(),
    "--runs",
    `${JOB.runs}`,
    "--concurrency",
    `${JOB.concurrency}`,
    "--json",
  ];
  const started = performance.now();
  const { stdout, stderr } = await reqfuse(
    folder,
    ["run", corpus("system.md"), ...job, ...args],
    ["--import", REPORT_USAGE],
  );
  const seconds = (performance.now() - started) / 1000;
  await mock.close();
  const usage: NodeJS.ResourceUsage = JSON.parse(stderr.trim().split("\n").at(-1) ?? "");
  return { seconds, usage, calls: JSON.parse(stdout).calls.done as number, requests: mock.requests };
}

async function throughput(merger: "text" | "model"): Promise<void> {
  const args = ["--controls", "controls.csv", ...(merger === "text" ? ["--merger", "text"] : [])];
  const { seconds, usage, calls } = await runJob(merger, args, { latencyMs: LATENCY_MS, keepRequests: false });
  const ideal = (calls * LATENCY_MS) / 1000 / JOB.concurrency;
  const job = `${calls} calls of ${LATENCY_MS} ms, ${JOB.concurrency} at once, ${merger} merger`;
  row(`${job}: whole command against the ideal`, `${seconds.toFixed(1)} s, ${(seconds / ideal).toFixed(2)}×`, "1.15×");
  row("the same: CPU time", `${((usage.userCPUTime + usage.systemCPUTime) / 1e6).toFixed(1)} s`, "");
  row("the same: peak memory", `${(usage.maxRSS / 1024).toFixed(0)} MB`, "500 MB");
}

async function faults(): Promise<void> {
  const { clean, troubled } = await ordeal(join(scratch, "faults"), JOB);
  const code = `${percent(troubled.faults / troubled.requests)} of ${troubled.requests} calls failing, ${troubled.kills} kills`;
  row(`${code}: the queue of a clean run`, isDeepStrictEqual(troubled.queue, clean.queue) ? "yes" : "no", "yes");
  row("the same: stored replies asked for again", troubled.repeats, 0);
}

async function paperSetUp(): Promise<void> {
  const { requests } = await runJob("paper", ["--controls", corpus("controls.csv")], {});
  const tokens = (textOf: (request: MockRequest) => string) =>
    requests.reduce((sum, request) => sum + roughTokens(textOf(request)), 0);
  // Some providers bill the schema as input, so it is counted, and outside the prefix.
  const input = tokens(({ prefix, prompt, schema }) => prefix + prompt + JSON.stringify(schema));
  const inPrefix = tokens(({ prefix }) => (prefix === requests[0]?.prefix ? prefix : ""));
  const answers = PAPER.controls * JOB.runs;
  const paperInput = answers * PAPER.copies * roughTokens(readFileSync(corpus("system.md"), "utf8"));
  row(
    `${PAPER.controls} controls × ${JOB.runs} runs: calls, with the merge (the paper: ${answers * PAPER.calls})`,
    requests.length,
    250,
  );
  row("the same: input tokens, against the paper's", percent(input / paperInput), "40%");
  row("the same: input tokens in the shared prefix", percent(inPrefix / input), "at least 85%");
}

console.log("The built CLI against a local mock, which shares the machine. Tokens are counted as four bytes each.\n");
console.log("| measure | result | target |\n|---|--:|--:|");
await throughput("text");
await throughput("model");
await faults();
await paperSetUp();
