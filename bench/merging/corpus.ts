import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Statement } from "../../src/domain/statement.js";
import { mean } from "../../src/stats/descriptive.js";
import { shared } from "../../test/support/shared.js";
import { scratchFolder } from "../support/measure.js";

export const CORPORA = ["ai4i4", "atomic"] as const;
export type Corpus = (typeof CORPORA)[number];

interface Judgment {
  id: string;
  label: "valid" | "hallucinated" | "mixed";
  requirements: string[];
  hallucination: string | null;
}

export interface Judged extends Statement {
  model: string;
  judgment: Judgment;
  /** The judges' groups that it belongs to. */
  groups: string[];
}

interface Score {
  candidates: number;
  area: number;
  mergeF: number;
  buried: number;
  dropped: number;
}

export const rowsOf = <Row>(file: string): Row[] =>
  readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

export function readCorpus(corpus: Corpus): Judged[] {
  const judgments = rowsOf<Judgment>(shared("corpus", corpus, "judgments.jsonl"));
  return rowsOf<Statement & { model: string }>(shared("corpus", corpus, "statements.jsonl")).flatMap((statement) => {
    const judgment = judgments.find(({ id }) => id === statement.id);
    return judgment
      ? { ...statement, judgment, groups: judgment.requirements.concat(judgment.hallucination ?? []) }
      : [];
  });
}

export const node = (args: string[], input = ""): string =>
  execFileSync(process.execPath, args, { input, encoding: "utf8", stdio: "pipe", maxBuffer: Infinity });

export function scoreJson(queue: string, judgments: string): Score {
  const score: Score & { mergePrecision: number; mergeRecall: number } = JSON.parse(
    node([shared("tools/score-queue.mjs"), judgments], queue),
  );
  return { ...score, mergeF: 2 / (1 / score.mergePrecision + 1 / score.mergeRecall) };
}

/** Scores a queue against the judgments of these statements alone. */
export function scoreQueue(queue: { lead: string; statements: string[] }[], statements: Judged[]): Score {
  const file = join(scratchFolder(), "judgments.jsonl");
  writeFileSync(file, statements.map(({ judgment }) => JSON.stringify(judgment)).join("\n"));
  return scoreJson(JSON.stringify(queue), file);
}

export const SCORE_COLUMNS = ["candidates", "area", "merge F", "buried", "dropped"];

export function meanCells(scores: Score[]): string[] {
  const cell = (field: keyof Score, digits: number): string =>
    mean(scores.map((score) => score[field])).toFixed(digits);
  return [cell("candidates", 0), cell("area", 3), cell("mergeF", 3), cell("buried", 0), cell("dropped", 0)];
}
