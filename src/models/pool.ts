import { setMaxListeners } from "node:events";
import { ReqfuseError } from "../domain/errors.js";
import type { Ledger, Model, ReasoningEffort } from "../domain/question.js";
import { currentSandbox } from "../files/sandbox.js";
import { Budget } from "./budget.js";
import { credentialsFor } from "./credentials.js";
import type { PoolEvent } from "./events.js";
import { PooledModel } from "./pooled-model.js";
import { contextTokensOf, costOf, type Price } from "./prices.js";
import { PROVIDERS } from "./providers.js";
import { Recovery } from "./recovery.js";
import { Endpoint, type Lane } from "./scheduler.js";
import type { Route } from "./sender.js";
import { SilenceWatch } from "./silence.js";
import { hostOf, type ModelSpec, parseSpec, urlOf } from "./spec.js";
import type { Call, Environment, Transport } from "./transport.js";

export interface PoolOptions {
  ledger: Ledger;
  /** The most calls at once to one endpoint. Each provider has a default. */
  concurrency?: number;
  /** The US dollars that this pool may spend, counting calls in flight. */
  budget?: number;
  signal?: AbortSignal;
  env?: Environment;
  /** What the path of a `local:` model is relative to. Defaults to the current folder. */
  folder?: string;
  /** How long one attempt may take. */
  timeoutSeconds?: number;
  /** The first wait after a fault. All later ones are multiples of it. */
  backoffMs?: number;
  onEvent?(event: PoolEvent): void;
}

export interface ModelChoice {
  spec: ModelSpec | string;
  price?: Price;
  contextTokens?: number;
  replyTokens?: number;
  takesImages?: boolean;
  reasoningEffort?: ReasoningEffort;
}

export interface Pool {
  /** Checks the key and, under a budget, the price. Sends nothing. A model opened twice has one queue. */
  open(choice: ModelChoice): Promise<Model>;
  /** Rejects whatever is still being asked, and frees models that run in this process. */
  close(): Promise<void>;
}

/** A server of one's own may be slow, and may queue calls behind each other. */
const TIMEOUT_SECONDS = { hosted: 10 * 60, selfHosted: 60 * 60 };
/** A long reply is given longer: this is the slowest that hosted models are expected to write. */
const TOKENS_PER_SECOND = 35;
const LIST_TIMEOUT_MS = 5000;
/** A timer set for longer than this fires at once. */
const LONGEST_TIMER_SECONDS = 2 ** 31 / 1000 - 1;
const ONE_TOKEN = { inputTokens: 1, cachedTokens: 0, outputTokens: 1 };

/** The models of one command, with their queues, their budget and their ledger. */
export function createPool(options: PoolOptions): Pool {
  const { env = process.env, folder = ".", backoffMs = 100, onEvent: emit = () => {} } = options;
  const dollars = Math.min(options.budget ?? Infinity, currentSandbox()?.budget ?? Infinity);
  const budget = dollars === Infinity ? undefined : new Budget(dollars);
  const endpoints = new Map<string, Endpoint>();
  const models = new Map<string, Promise<Model>>();
  const lanes: Lane[] = [];
  const transports: Transport[] = [];

  const halting = new AbortController();
  const { signal } = halting;
  setMaxListeners(0, signal);
  const halt = (reason: unknown): void => {
    halting.abort(reason);
    for (const lane of lanes) lane.close(signal.reason);
  };
  const onAbort = () => halt(options.signal?.reason);
  options.signal?.addEventListener("abort", onAbort);
  if (options.signal?.aborted) onAbort();
  const ledger = haltingOnError(options.ledger, halt);

  function laneAt(host: string, { provider }: ModelSpec): Lane {
    const { concurrency, onOwnHardware = false } = PROVIDERS[provider];
    const ceiling = Math.max(1, options.concurrency ?? concurrency);
    const endpoint = endpoints.get(host) ?? new Endpoint({ ceiling, oneModelAtATime: onOwnHardware });
    endpoints.set(host, endpoint);
    const lane = endpoint.addLane();
    lanes.push(lane);
    return lane;
  }

  async function connect(spec: ModelSpec, choice: ModelChoice): Promise<Model> {
    const { price, contextTokens } = choice;
    const { account, load } = PROVIDERS[spec.provider];
    const credentials = credentialsFor(spec, env);
    if (budget && costOf(spec, ONE_TOKEN, price) === null) throw unknownPrice(spec);
    const connection = { model: spec.model, url: urlOf(spec, env) ?? "", folder, contextTokens, ...credentials };
    const transport = await (await load()).connect(connection);
    transports.push(transport);

    const host = hostOf(spec, env);
    const lane = laneAt(host, spec);
    const timeoutSeconds = options.timeoutSeconds ?? TIMEOUT_SECONDS[account ? "hosted" : "selfHosted"];
    const timeoutFor = ({ maxOutputTokens = 0 }: Call): number => {
      const toWrite = options.timeoutSeconds ? 0 : Math.ceil(maxOutputTokens / TOKENS_PER_SECOND);
      return Math.min(Math.max(timeoutSeconds, toWrite), LONGEST_TIMER_SECONDS);
    };
    let offered: Promise<string[]> | undefined;
    const list = async () => transport.listModels?.(AbortSignal.timeout(LIST_TIMEOUT_MS)).catch(() => []) ?? [];
    const route: Route = {
      transport,
      lane,
      recovery: new Recovery({ spec, host, credentials, lane, backoffMs, emit }),
      budget,
      costOf: (usage) => costOf(spec, usage, price),
      timeoutFor,
      silence: new SilenceWatch((seconds) => emit({ type: "silent", model: spec.name, host, seconds, timeoutSeconds })),
      offered: () => (offered ??= list()),
      signal,
    };
    return new PooledModel({
      name: spec.name,
      contextTokens: transport.contextTokens ?? contextTokens ?? contextTokensOf(spec),
      replyTokens: choice.replyTokens ?? transport.replyTokens,
      takesImages: choice.takesImages ?? transport.takesImages,
      reasoningEffort: choice.reasoningEffort,
      bounded: !account,
      route,
      ledger,
      emit,
    });
  }

  return {
    async open(choice) {
      const spec = typeof choice.spec === "string" ? parseSpec(choice.spec) : choice.spec;
      const id = `${spec.name}@${spec.url}`;
      const model = models.get(id) ?? connect(spec, choice);
      models.set(id, model);
      return model;
    },
    async close() {
      options.signal?.removeEventListener("abort", onAbort);
      halt(new Error("The pool of models is closed."));
      for (const transport of transports.splice(0)) await transport.close?.();
    },
  };
}

/** A reply that cannot be kept is money lost, so the first such error ends every call. */
function haltingOnError(ledger: Ledger, halt: (reason: unknown) => void): Ledger {
  const guarded = async <Result>(use: () => Promise<Result>): Promise<Result> => {
    try {
      return await use();
    } catch (error) {
      halt(error);
      throw error;
    }
  };
  return {
    replies: (key) => guarded(() => ledger.replies(key)),
    record: (reply) => guarded(() => ledger.record(reply)),
  };
}

const unknownPrice = ({ name }: ModelSpec): ReqfuseError =>
  new ReqfuseError(
    `The price of ${name} is unknown, so the budget cannot be enforced. Give it a price, or set no budget.`,
    {
      setting: "price",
    },
  );
