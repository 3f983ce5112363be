import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { chunksOf } from "../../src/domain/collections.js";
import type { Ledger, Reply } from "../../src/domain/question.js";
import { createPool } from "../../src/models/pool.js";
import { shared } from "../../test/support/shared.js";
import { node, rowsOf } from "../merging/corpus.js";

export interface Figures {
  items: number;
  words: number;
  points: number;
  of: number;
  inFirst30: number;
  inChatsWords: number;
  invalid: number;
}

/** So many labels fit one reply. The sheet is shuffled, so each call sees items of every list. */
const ITEMS_PER_CALL = 250;
const ANSWER_KEY = shared("tools/answer-key.mjs");

const labelsSchema = z.object({
  labels: z.array(
    z.object({
      n: z.number(),
      points: z.array(z.string()),
      verdict: z.enum(["valid", "infeasible", "scope", "misfit", "leak"]),
    }),
  ),
});

function ledgerIn(file: string): Ledger {
  const replies = existsSync(file) ? rowsOf<Reply>(file) : [];
  return {
    replies: async (key) => replies.filter((reply) => reply.key === key),
    record: async (reply) => appendFileSync(file, `${JSON.stringify(reply)}\n`),
  };
}

/** Has a model label the lists' items in one blind sheet, and scores each list against the key. */
export async function judgeLists(
  key: string,
  lists: Record<string, { text: string }[]>,
  { judge, folder }: { judge: string; folder: string },
): Promise<Record<string, Figures>> {
  const sheet = join(folder, "sheet");
  mkdirSync(folder, { recursive: true });
  const named = Object.entries(lists).map(([name, items]) => {
    writeFileSync(join(folder, `${name}.json`), JSON.stringify(items));
    return `${name}=${join(folder, `${name}.json`)}`;
  });
  node([ANSWER_KEY, "sheet", shared("keys", key), sheet, ...named]);
  const [prefix = "", items = ""] = readFileSync(join(sheet, "task.md"), "utf8").split(/\n<\/?items>\n/);

  const pool = createPool({ ledger: ledgerIn(join(folder, "judge.jsonl")) });
  const model = await pool.open({ spec: judge });
  const replies = await Promise.all(
    chunksOf(items.split("\n"), ITEMS_PER_CALL).map((lines) =>
      model.ask({
        purpose: "critique",
        prefix,
        prompt: `<items>\n${lines.join("\n")}\n</items>\nGive the labels of these items as JSON, in place of the file.`,
        schema: labelsSchema,
        maxOutputTokens: 8000,
      }),
    ),
  ).finally(() => pool.close());
  const labels = replies.flatMap((reply) => reply.labels.map((label) => JSON.stringify(label)));
  writeFileSync(join(sheet, "labels.jsonl"), labels.join("\n"));
  return JSON.parse(node([ANSWER_KEY, "score", sheet]));
}
