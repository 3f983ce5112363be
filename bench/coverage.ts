// Measures how much of what people wanted for a system reqfuse finds, beside one chat message.
// usage: npm run bench -- coverage --drafter SPEC --judge SPEC [--samples N] [--key NAME] [--folder DIR]
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { mean } from "../src/stats/descriptive.js";
import { shared } from "../test/support/shared.js";
import { type Figures, judgeLists } from "./coverage/judge.js";
import { draftSample, type Sample } from "./coverage/sample.js";
import { printTable, scratchFolder } from "./support/measure.js";

const { values: options } = parseArgs({
  options: {
    drafter: { type: "string" },
    judge: { type: "string" },
    samples: { type: "string", default: "2" },
    key: { type: "string", multiple: true },
    // Keeps the projects and the judge's replies, so that a long measurement can be resumed.
    folder: { type: "string" },
  },
});

const figureCells = (figures: Figures[]): string[] =>
  (["items", "points", "inChatsWords", "inFirst30", "invalid"] as const).map((name) =>
    figures.map((figure) => figure[name]).join(", "),
  );

async function measure(key: string, { drafter, judge }: { drafter: string; judge: string }): Promise<void> {
  const folder = join(options.folder ?? scratchFolder(), key);
  const names = Array.from({ length: Number(options.samples) }, (_, at) => `sample${at + 1}`);
  const samples = new Map<string, Sample>();
  for (const name of names) samples.set(name, await draftSample(key, drafter, join(folder, name)));

  const chat = JSON.parse(readFileSync(shared("keys", key, "chat.json"), "utf8"));
  const lists = { chat, ...Object.fromEntries(Array.from(samples, ([name, { queue }]) => [name, queue])) };
  const figures = await judgeLists(key, lists, { judge, folder });
  const baseline = figures.chat as Figures;
  const sampled = [...samples.values()];
  printTable(
    `${key}: a key of ${baseline.of} points`,
    ["list", "items", "points", "in chat's words", "in the first 30", "invalid", "words in the main section", "calls"],
    [
      ["one chat message", ...figureCells([baseline]), baseline.words, 1],
      [
        "reqfuse, by sample",
        ...figureCells(names.flatMap((name) => figures[name] ?? [])),
        `${sampled.map(({ mainWords }) => mainWords).join(", ")} (${(mean(sampled.map(({ mainWords }) => mainWords)) / baseline.words).toFixed(2)} × chat's)`,
        sampled.map(({ calls }) => calls).join(", "),
      ],
    ],
  );
}

const { drafter, judge } = options;
if (drafter && judge) {
  const all = readdirSync(shared("keys")).filter((name) => existsSync(shared("keys", name, "key.jsonl")));
  for (const key of options.key ?? all) await measure(key, { drafter, judge });
} else console.log("Skipped: it needs a model to draft and one to judge. Name them with --drafter and --judge.");
