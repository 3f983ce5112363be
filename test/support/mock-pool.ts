import { onTestFinished } from "vitest";
import { z } from "zod";
import type { Ledger, Question, Reply } from "../../src/domain/question.js";
import type { PoolEvent } from "../../src/models/events.js";
import { createPool, type PoolOptions } from "../../src/models/pool.js";
import { type MockOptions, startMockModel } from "./mock-model.js";

const Verdict = z.object({ verdict: z.string().max(40) });
export const YES = { verdict: "yes" };

export const question = (changes: Partial<Question<typeof YES>> = {}): Question<typeof YES> => ({
  purpose: "draft",
  control: "C1",
  run: "run-1",
  prefix: "The system is a web shop.",
  prompt: "Does the control apply?",
  schema: Verdict,
  temperature: 0.5,
  maxOutputTokens: 100,
  ...changes,
});

/** One question for each of `count` controls, whose prompts are "0", "1" and so on. */
export const questions = (count: number) =>
  Array.from({ length: count }, (_, index) => question({ control: `C${index}`, prompt: `${index}` }));

export function memoryLedger(): Ledger & { all: Reply[] } {
  const all: Reply[] = [];
  return {
    all,
    replies: async (key) => all.filter((reply) => reply.key === key),
    record: async (reply) => void all.push(reply),
  };
}

/** A pool with an empty environment and short waits, which is closed when the test ends. */
export function testPool(options: Partial<PoolOptions> = {}) {
  const ledger = memoryLedger();
  const events: PoolEvent[] = [];
  const pool = createPool({ ledger, env: {}, backoffMs: 0.1, onEvent: (event) => events.push(event), ...options });
  onTestFinished(pool.close);
  return { pool, ledger, events };
}

/** A model of such a pool, served by a mock that says yes unless the handler says otherwise. */
export async function mockedModel({ handler, ...mockOptions }: MockOptions = {}, options: Partial<PoolOptions> = {}) {
  const mock = await startMockModel({
    ...mockOptions,
    handler: async (request) => (await handler?.(request)) ?? { answer: YES },
  });
  onTestFinished(mock.close);
  const setup = testPool(options);
  const price = { input: 0, output: 1e4 };
  return { ...setup, mock, model: await setup.pool.open({ spec: mock.spec(), price }) };
}
