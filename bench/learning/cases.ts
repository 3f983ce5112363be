import { PRIORITIES } from "../../src/domain/candidate.js";
import { byId, groupBy } from "../../src/domain/collections.js";
import type { VoteTable } from "../../src/domain/votes.js";
import { displayOrder } from "../../src/fusion/order.js";
import { mean } from "../../src/stats/descriptive.js";
import { seededHash } from "../../src/stats/random.js";
import { readVoteTable } from "../../src/vote-tables/read.js";
import { caseOfTable, type Group, type ReviewCase, stateOf, syntheticTable } from "../../test/support/review-case.js";
import { shared } from "../../test/support/shared.js";
import { type Judged, readCorpus, rowsOf } from "../merging/corpus.js";
import { textGroups } from "../merging/text-groups.js";

/** A kind of project. Each seed gives another of its kind: other ties, samples and, where some are drawn, runs. */
type Cases<Case = ReviewCase> = Record<string, (seed: number) => Case>;

export const seeds = (count: number): number[] => [...Array(count).keys()];

export const shuffled = <Item>(items: Item[], seed: number): Item[] =>
  displayOrder([], Object.keys(items), { seed }).map((at) => items[at] as Item);

export const ai4i4 = readCorpus("ai4i4");
const atomic = readCorpus("atomic");
const runsFile = shared("corpus/ai4i4/runs.csv");
export const experts = await readVoteTable(shared("corpus/ai4i4/votes.csv"), { runsFile });
const bluebirds = await readVoteTable(shared("inputs/votes/bluebirds/votes.csv"));

const reviewed = rowsOf<Group & { validity: number }>(shared("corpus/ai4i4/model-review.jsonl"));
const modelGroups = reviewed.map(
  (group): Group => ({ ...group, merger: "model", verdict: { by: "merger", validity: group.validity, reason: "" } }),
);

/** The large model's verdicts, carried to each of the experts' candidates through the statements that they share. */
export const validities = experts.candidates.map((candidate) => {
  const own = ai4i4.filter(({ groups }) => groups.includes(candidate));
  const verdicts = own.map(({ id }) =>
    mean(reviewed.filter(({ statements }) => statements.includes(id)).map(({ validity }) => validity)),
  );
  return verdicts.length > 0 ? mean(verdicts) : 0.5;
});

/** Some runs drawn at random, on all the rows or on those given. */
export function someRuns(table: VoteTable, count: number, seed: number, rows = [...table.labels.keys()]): VoteTable {
  const columns = shuffled([...table.runs.keys()], seed).slice(0, count);
  const votes = rows.flatMap((row) => columns.map((column) => table.votes[row * table.runs.length + column] ?? 0));
  return {
    candidates: rows.map((row) => table.candidates[row] ?? ""),
    runs: columns.flatMap((column) => table.runs[column] ?? []),
    votes: Int8Array.from(votes),
    labels: Int8Array.from(rows, (row) => table.labels[row] ?? 0),
  };
}

export function caseOfCorpus(
  all: Judged[],
  seed: number,
  { runs = Infinity, groups = undefined as Group[] | undefined } = {},
) {
  const drawn = shuffled([...groupBy(all, ({ run }) => run).values()], seed).slice(0, runs);
  const statements = drawn.flat();
  const lineup = byId(statements.map(({ run, model }) => ({ id: run, model, configuration: model })));
  return {
    statements,
    state: stateOf([...lineup.values()], statements, groups ?? textGroups(statements), seed),
    judgments: new Map(statements.map(({ id, judgment }) => [id, judgment.requirements])),
  };
}

/** Candidates that hold no repeats. */
export const TABLES: Cases = {
  "ai4i4, the experts' candidates": (seed) => caseOfTable(experts, { seed }),
  "the same, with verdicts": (seed) => caseOfTable(experts, { seed, validities }),
  "the same, 6 runs and no verdicts": (seed) => caseOfTable(someRuns(experts, 6, seed), { seed }),
  "bluebirds, 39 voters": (seed) => caseOfTable(bluebirds, { seed }),
  "bluebirds, 8 voters": (seed) => caseOfTable(someRuns(bluebirds, 8, seed), { seed }),
  "synthetic, unequal models": (seed) => caseOfTable(syntheticTable({ seed }), { seed }),
  "synthetic, equal models": (seed) => caseOfTable(syntheticTable({ skills: [2, 2, 2], seed }), { seed }),
  "synthetic, votes tell nothing": (seed) => caseOfTable(syntheticTable({ skills: [0, 0, 0], seed }), { seed }),
};

export const MERGED: Cases<ReturnType<typeof caseOfCorpus>> = {
  "ai4i4, text merger": (seed) => caseOfCorpus(ai4i4, seed),
  "ai4i4, text merger, 12 runs": (seed) => caseOfCorpus(ai4i4, seed, { runs: 12 }),
  "ai4i4, text merger, 6 runs": (seed) => caseOfCorpus(ai4i4, seed, { runs: 6 }),
  "ai4i4, a large model's merge and verdicts": (seed) => caseOfCorpus(ai4i4, seed, { groups: modelGroups }),
  "the same, with severities drawn at random": (seed) =>
    caseOfCorpus(
      ai4i4.map((statement) => ({
        ...statement,
        severity: { level: shuffled([...PRIORITIES], seededHash(statement.id, seed))[0] ?? "low", reason: "" },
      })),
      seed,
      { groups: modelGroups },
    ),
  "atomic, text merger": (seed) => caseOfCorpus(atomic, seed),
  "atomic, text merger, 3 runs": (seed) => caseOfCorpus(atomic, seed, { runs: 3 }),
};
