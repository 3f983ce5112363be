import { join } from "node:path";
import { mean } from "../../src/stats/descriptive.js";
import { CORPORA, type Corpus, meanCells, node, printTable, root, SCORE_COLUMNS, scoreJson, shared } from "./corpus.js";

const SEEDS = [1, 2, 3, 4, 5];

const reqfuse = (...args: string[]): string => node([join(root, "dist/cli/main.js"), ...args]);

/** The ways to order an imported project, as the command's arguments. */
const QUEUES: Record<string, (judgments: string) => string[]> = {
  "text merger": () => ["queue"],
  "text merger, Uniform": () => ["queue", "--method", "uniform"],
};

function importCopy(
  scratch: string,
  corpus: Corpus,
  seed: number,
): { project: string; judgments: string; seconds: number } {
  const copy = join(scratch, `${corpus}-${seed}`);
  const project = join(copy, "project");
  node([shared("tools/disguise.mjs"), shared("corpus", corpus), copy, String(seed)]);
  const start = performance.now();
  reqfuse("import", join(copy, "statements.jsonl"), "--project", project);
  return { project, judgments: join(copy, "judgments.jsonl"), seconds: (performance.now() - start) / 1000 };
}

export function endToEnd(scratch: string): void {
  const rows = CORPORA.flatMap((corpus) => {
    const copies = SEEDS.map((seed) => importCopy(scratch, corpus, seed));
    const seconds = mean(copies.map((copy) => copy.seconds)).toFixed(2);
    return Object.entries(QUEUES).map(([name, command]) => {
      const scores = copies.map(({ project, judgments }) =>
        scoreJson(reqfuse(...command(judgments), "--json", "--project", project), judgments),
      );
      return [corpus, name, ...meanCells(scores), seconds];
    });
  });
  printTable("Through the CLI, on five disguised copies", ["corpus", "queue", ...SCORE_COLUMNS, "import, s"], rows);
}
