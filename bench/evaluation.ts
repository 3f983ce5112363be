// Times fusion and evaluation beside the NumPy reference and the Python peers, on the same tables.
import { execFileSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { UNLABELLED } from "../src/domain/votes.js";
import { rankingAreas } from "../src/evaluation/areas.js";
import { fuse } from "../src/fusion/fuse.js";
import { readVoteTable } from "../src/vote-tables/read.js";
import { shared } from "../test/support/shared.js";
import { BIN } from "./support/measure.js";

const root = fileURLToPath(new URL("..", import.meta.url));
const tools = shared("tools");
const corpus = shared("corpus/ai4i4");
const large = join(root, ".cache/votes-50000");
const venv = join(root, ".cache/peers");
const PEERS = ["ranx==0.3.21", "crowd-kit==1.4.2", "scikit-learn", "scipy", "pandas"];

const run = (command: string, ...args: string[]): string =>
  execFileSync(command, args, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
const python = (...args: string[]): string => run(join(venv, "bin/python"), ...args);

function installPeers(): void {
  const installed = join(venv, "installed");
  if (existsSync(installed)) return;
  run("python3", "-m", "venv", venv);
  python("-m", "pip", "install", "--quiet", ...PEERS);
  writeFileSync(installed, PEERS.join("\n"));
}

/** In seconds. */
function fastest(times: number, work: () => unknown): number {
  const once = (): number => {
    const start = performance.now();
    work();
    return (performance.now() - start) / 1000;
  };
  return Math.min(...Array.from({ length: times }, once));
}

const shown = (seconds: number): string =>
  seconds < 1 ? `${Number((seconds * 1000).toPrecision(3))} ms` : `${seconds.toPrecision(3)} s`;

function printRow(
  work: string,
  { peer, theirs, ours, target }: { peer: string; theirs: number; ours: number; target: number },
): void {
  const ratio = theirs / ours;
  const goal = ratio >= target ? `${target}×` : `${target}×, missed`;
  console.log(`| ${work} | ${peer} | ${shown(theirs)} | ${shown(ours)} | ${ratio.toFixed(1)}× | ${goal} |`);
}

function wholeProcess(
  folder: string,
  { size, replicates, target }: { size: string; replicates: number; target: number },
): void {
  const [votes, runs] = [join(folder, "votes.csv"), join(folder, "runs.csv")];
  const options = [
    "--runs-file",
    runs,
    "--replicates",
    `${replicates}`,
    "--json",
    "--method",
    "uniform",
    "naive-bayes",
  ];
  printRow(`\`evaluate\`, whole process, ${size} candidates, ${replicates.toLocaleString("en")} replicates`, {
    peer: "reference.py",
    theirs: fastest(3, () => python(join(tools, "reference.py"), votes, runs, `${replicates}`)),
    ours: fastest(3, () => run(process.execPath, BIN, "evaluate", votes, ...options)),
    target,
  });
}

/** Both sides are warm and take the best of three, with loading left out. */
async function inProcess(): Promise<void> {
  const votes = join(large, "votes.csv");
  const peers: Record<string, number> = JSON.parse(python(join(tools, "peers.py"), votes));
  const table = await readVoteTable(votes, { runsFile: join(large, "runs.csv") });
  const { scores, weights } = fuse(table, { method: "uniform" });
  const unlabelled = { ...table, labels: table.labels.map(() => UNLABELLED) };
  const contests: [work: string, peer: string, target: number, ours: () => unknown][] = [
    ["weighted fusion", "ranx weighted sum", 20, () => fuse(table, { weights: { weights } })],
    ["Naive Bayes, fitted and fused", "ranx weighted sum", 20, () => fuse(table, { method: "naive-bayes" })],
    ["Dawid–Skene with no labels", "crowd-kit Dawid-Skene", 20, () => fuse(unlabelled, { method: "dawid-skene" })],
    ["AP and AUC", "scikit-learn AP and AUC", 3, () => rankingAreas(scores, table.labels)],
  ];
  for (const [work, peer, target, ours] of contests) {
    // V8 needs a few calls to finish compiling, where Numba does it all in the first.
    fastest(5, ours);
    printRow(`${work}, 50,000 candidates`, { peer, theirs: peers[peer] ?? Number.NaN, ours: fastest(3, ours), target });
  }
}

if (!existsSync(tools)) throw new Error("This benchmark needs the corpus and the Python tools in ../shared.");
installPeers();
python(join(tools, "peers.py"), "--make", "50000", large);
console.log("| work | peer | its time | reqfuse | ratio | target |\n|---|---|--:|--:|--:|--:|");
wholeProcess(corpus, { size: "183", replicates: 10_000, target: 15 });
wholeProcess(large, { size: "50,000", replicates: 200, target: 3 });
await inProcess();
