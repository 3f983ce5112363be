import { join } from "node:path";
import { mean } from "../../src/stats/descriptive.js";
import { shared } from "../../test/support/shared.js";
import { BIN, measureProcess, printTable, scratchFolder } from "../support/measure.js";
import { CORPORA, type Corpus, meanCells, node, SCORE_COLUMNS, scoreJson } from "./corpus.js";

/** A model's spec. With one, the model merger is measured too, on one copy: its prompts are the same for every copy. */
const MODEL = process.env.REQFUSE_BENCH_MERGER;

/** Both corpora were drafted for this system and these controls. */
const SOURCES = ["--system", shared("corpus/ai4i4/system.md"), "--controls", shared("corpus/ai4i4/controls.csv")];

const MERGERS = [
  { name: "text", seeds: [1, 2, 3, 4, 5], options: [] },
  ...(MODEL ? [{ name: "model", seeds: [1], options: ["--merger", MODEL, ...SOURCES] }] : []),
];

/** The ways to order an imported project, as the command's arguments. */
const QUEUES: Record<string, (judgments: string) => string[]> = {
  queue: () => ["queue"],
  "queue, Uniform": () => ["queue", "--method", "uniform"],
  simulate: (judgments) => ["simulate", "--judgments", judgments],
};

function importCopy(corpus: Corpus, seed: number, options: string[]) {
  const copy = scratchFolder();
  const project = join(copy, "project");
  node([shared("tools/disguise.mjs"), shared("corpus", corpus), copy, String(seed)]);
  const { seconds } = measureProcess(
    [BIN, "import", join(copy, "statements.jsonl"), "--project", project, ...options],
    1,
  );
  return { project, judgments: join(copy, "judgments.jsonl"), seconds };
}

export function endToEnd(): void {
  const rows = CORPORA.flatMap((corpus) =>
    MERGERS.flatMap(({ name: merger, seeds, options }) => {
      const copies = seeds.map((seed) => importCopy(corpus, seed, options));
      const seconds = mean(copies.map((copy) => copy.seconds)).toFixed(2);
      return Object.entries(QUEUES).map(([order, command]) => {
        const scores = copies.map(({ project, judgments }) =>
          scoreJson(node([BIN, ...command(judgments), "--json", "--project", project]), judgments),
        );
        return [corpus, merger, order, ...meanCells(scores), seconds];
      });
    }),
  );
  printTable(
    "Through the CLI, on disguised copies",
    ["corpus", "merger", "order", ...SCORE_COLUMNS, "import, s"],
    rows,
  );
}
