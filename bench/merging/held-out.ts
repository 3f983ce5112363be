import { groupBy, unique } from "../../src/domain/collections.js";
import { TUNING } from "../../src/merging/text-merger.js";
import { mean, sum } from "../../src/stats/descriptive.js";
import { seededHash } from "../../src/stats/random.js";
import { printTable } from "../support/measure.js";
import { CORPORA, type Judged, meanCells, readCorpus, SCORE_COLUMNS, scoreQueue } from "./corpus.js";
import { mergeAll, ordered } from "./queue.js";

const GRID = [0.8, 0.86, 0.92, 0.98].flatMap((grain) =>
  [0, 10, 30].flatMap((borrowing) => [0, 0.4].map((lengthPenalty) => ({ grain, borrowing, lengthPenalty }))),
);
const DRAWS = [1, 2, 3, 4, 5, 6, 7, 8];

function someOf(values: string[], count: number, seed: number): Set<string> {
  return new Set(
    unique(values)
      .sort((a, b) => seededHash(a, seed) - seededHash(b, seed))
      .slice(0, count),
  );
}

/** The tuning that does best on these statements: area and merge F, less the share of requirements buried. */
function fit(corpora: Judged[][]): typeof TUNING {
  const meritOn = (statements: Judged[], tuning: typeof TUNING): number => {
    const { area, mergeF, buried } = scoreQueue(ordered(mergeAll(statements, { tuning })), statements);
    return area + mergeF - buried / unique(statements.flatMap(({ judgment }) => judgment.requirements)).length;
  };
  const merits = GRID.map((tuning) => sum(corpora.map((statements) => meritOn(statements, tuning))));
  return GRID[merits.indexOf(Math.max(...merits))] ?? TUNING;
}

/** Each half of the controls is merged with the constants that did best on the other half. */
export function heldOutControls(): void {
  const corpora = CORPORA.map(readCorpus);
  const half = someOf(
    corpora.flat().map(({ control }) => control),
    5,
    1,
  );
  const part = (statements: Judged[], side: boolean): Judged[] =>
    statements.filter(({ control }) => half.has(control) === side);
  const folds = [true, false].map((side) => ({ side, tuning: fit(corpora.map((all) => part(all, !side))) }));
  const rows = corpora.map((all, at) => {
    const reads = folds.flatMap(({ side, tuning }) => mergeAll(part(all, side), { tuning }));
    const chosen = folds.map(({ tuning }) => Object.values(tuning).join(", ")).join("; ");
    return [CORPORA[at] ?? "", ...meanCells([scoreQueue(ordered(reads), all)]), chosen];
  });
  printTable(
    "Constants refitted on the other controls",
    ["corpus", ...SCORE_COLUMNS, "grain, borrowing, length penalty"],
    rows,
  );
}

export function fewerRuns(): void {
  const [ai4i4, atomic] = [readCorpus("ai4i4"), readCorpus("atomic")];
  const models = [...groupBy(ai4i4, ({ model }) => model).values()];
  const subsets: [name: string, pools: Judged[][], runs: number][] = [
    ["ai4i4, 20 runs", [ai4i4], 20],
    ["ai4i4, 8 runs", [ai4i4], 8],
    ["ai4i4, 3 runs of one model", models, 3],
    ["atomic, 3 runs", [atomic], 3],
    ["atomic, 2 runs", [atomic], 2],
  ];
  const rows = subsets.map(([name, pools, count]) => {
    const draws = DRAWS.map((seed) => {
      const pool = pools[seed % pools.length] ?? [];
      const runs = someOf(
        pool.map(({ run }) => run),
        count,
        seed,
      );
      const statements = pool.filter(({ run }) => runs.has(run));
      const reads = mergeAll(statements);
      return {
        score: scoreQueue(ordered(reads), statements),
        plain: scoreQueue(ordered(reads, { echoes: false }), statements).area,
      };
    });
    return [name, ...meanCells(draws.map(({ score }) => score)), mean(draws.map(({ plain }) => plain)).toFixed(3)];
  });
  printTable("Fewer runs, over eight draws", ["runs", ...SCORE_COLUMNS, "area without echoes"], rows);
}
