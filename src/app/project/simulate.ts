import { z } from "zod";
import { ReqfuseError } from "../../domain/errors.js";
import { parseInput } from "../../domain/parse-input.js";
import { readInput } from "../../files/input-file.js";
import { textOf } from "../../files/text.js";
import type { FuseOptions } from "../../fusion/fuse.js";
import type { QueueItem } from "../../ranking/queue.js";
import { type Judgments, simulateReview } from "../../ranking/simulation.js";
import type { State } from "../../review/state.js";
import { jsonValues } from "../import/readers/json-entries.js";

const name = z.union([z.string().trim().min(1), z.number()]).transform(String);

const judgmentSchema = z.object({
  id: name,
  label: z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(["valid", "hallucinated", "mixed"])),
  requirements: z.array(name).nullish(),
});

/** A valid statement that names no requirement counts as one of its own. */
async function readJudgments(path: string): Promise<Judgments> {
  const judgments = new Map<string, string[]>();
  for (const [value, place] of jsonValues(textOf(await readInput(path)), path)) {
    const { id, label, requirements } = parseInput(judgmentSchema, value, place);
    if (judgments.has(id))
      throw new ReqfuseError(`${place} judges "${id}" again. Keep one judgment of each statement.`);
    judgments.set(id, label === "hallucinated" ? [] : requirements?.length ? requirements : [`statement ${id}`]);
  }
  return judgments;
}

/** Reviews a state that is never saved, with a file of judgments as the reviewer. */
export async function simulate(copy: State, path: string, options: FuseOptions): Promise<QueueItem[]> {
  const judgments = await readJudgments(path);
  if (![...copy.statements.keys()].some((id) => judgments.has(id))) {
    throw new ReqfuseError(
      `${path} judges none of the project's statements. Its ids must be those under "statements" in "reqfuse queue --json".`,
    );
  }
  return simulateReview(copy, judgments, options);
}
