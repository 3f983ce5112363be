import { z } from "zod";
import { ReqfuseError } from "../domain/errors.js";
import { CallFailure } from "../domain/question.js";
import type { PoolEvent } from "../models/events.js";
import { createPool, type PoolOptions } from "../models/pool.js";
import { costOf } from "../models/prices.js";
import { PROVIDERS } from "../models/providers.js";
import { hostOf } from "../models/spec.js";
import { readConfig } from "./config/file.js";
import { override } from "./config/overrides.js";
import { requireConsent } from "./consent/consent.js";
import { namedIn } from "./consent/uses.js";
import { type ChosenModel, modelsIn, rolesOf } from "./run/roles.js";
import type { RunOptions } from "./run/run.js";

export type DoctorOptions = Pick<
  RunOptions,
  "project" | "models" | "timeoutSeconds" | "trust" | "consent" | "signal" | "env"
>;

export interface Diagnosis {
  model: string;
  host: string;
  /** Null when it answered. */
  problem: string | null;
  /** What a run would do differently from its settings, and what it would not know. */
  notes: string[];
}

/** A model on the user's own hardware may first have to be loaded, so it gets the usual time. */
const HOSTED_TIMEOUT_SECONDS = 60;
const ONE_TOKEN = { inputTokens: 1, cachedTokens: 0, outputTokens: 1 };

/** Makes one tiny call to each model of the project, or to those named. It sends no description, and stores nothing. */
export async function doctor(options: DoctorOptions = {}): Promise<Diagnosis[]> {
  const { project: folder = ".", models, timeoutSeconds, signal, env } = options;
  const config = override(await readConfig(folder), { models, timeoutSeconds }, folder);
  const roles = rolesOf(models ? { models: config.models } : config);
  const chosen = modelsIn(roles);
  if (chosen.length === 0) throw new ReqfuseError("There is no model to try.", { setting: "models" });
  await requireConsent({ models: chosen.map(({ spec }) => spec) }, { ...options, named: namedIn({ models }, folder) });

  return Promise.all(
    chosen.map((choice) => {
      const { name, provider } = choice.spec;
      const timeout = config.timeoutSeconds ?? (PROVIDERS[provider].onOwnHardware ? undefined : HOSTED_TIMEOUT_SECONDS);
      const temperature = roles.runs.findLast(({ model }) => model === name)?.temperature;
      return diagnose(choice, temperature, { folder, timeoutSeconds: timeout, signal, env });
    }),
  );
}

async function diagnose(
  choice: ChosenModel,
  temperature: number | undefined,
  options: Omit<PoolOptions, "ledger">,
): Promise<Diagnosis> {
  const { spec, price } = choice;
  const notes =
    costOf(spec, ONE_TOKEN, price) === null
      ? ["its price is unknown, so a budget cannot be enforced until you set one"]
      : [];
  let replied = false;
  const stopping = new AbortController();
  // A run would wait and retry after these. Here they are reported as the problem.
  const onEvent = (event: PoolEvent): void => {
    if (event.type === "adjusted") notes.push(event.reason);
    if (event.type === "reply") replied = true;
    if (event.type !== "retrying" && event.type !== "waiting") return;
    if (replied) notes.push(`${event.reason}, so a run may have to ask it twice`);
    stopping.abort(new CallFailure("call", `${spec.name}: ${event.reason}.`));
  };
  const signal = AbortSignal.any([stopping.signal, ...(options.signal ? [options.signal] : [])]);
  const pool = createPool({ ...options, signal, onEvent, ledger: { replies: async () => [], record: async () => {} } });
  const found = { model: spec.name, host: hostOf(spec, options.env), notes };
  try {
    const model = await pool.open(choice);
    const question = { prefix: "This is a connection test.", prompt: 'Reply with this JSON: {"ok": true}' };
    await model.ask({
      ...question,
      purpose: "screen",
      schema: z.object({ ok: z.boolean() }),
      temperature,
      maxOutputTokens: 2048,
    });
    return { ...found, problem: null };
  } catch (error) {
    options.signal?.throwIfAborted();
    if (replied && stopping.signal.aborted) return { ...found, problem: null };
    if (error instanceof CallFailure || error instanceof ReqfuseError) return { ...found, problem: error.message };
    throw error;
  } finally {
    await pool.close();
  }
}
