import { setTimeout as sleep } from "node:timers/promises";
import type { Question } from "../domain/question.js";
import type { Budget } from "./budget.js";
import { type Fault, faultOf } from "./faults.js";
import type { Recovery } from "./recovery.js";
import type { Lane } from "./scheduler.js";
import type { SilenceWatch } from "./silence.js";
import type { BilledUsage, Call, Completion, Transport } from "./transport.js";

export interface Route {
  transport: Transport;
  lane: Lane;
  recovery: Recovery;
  budget: Budget | undefined;
  costOf(usage: BilledUsage): number | null;
  timeoutFor(call: Call): number;
  silence: SilenceWatch;
  /** The models that the endpoint offers. Asked for once, and empty if it does not say. */
  offered(): Promise<string[]>;
  signal: AbortSignal;
}

interface Errand<Result> {
  question: Question<unknown>;
  /** Goes ahead of waiting drafts. */
  urgent: boolean;
  /** Called when the turn has come, so that a waiting call holds no copy of anything, and uses what others learnt. */
  prepare(): Call;
  /** Says whether the next call will have a limit on its reply that fixes the fault. */
  resize(fault: Fault, call: Call): boolean;
  /** Called before the turn passes on, so that no further call is sent if the reply cannot be kept. */
  keep(completion: Completion, call: Call, cost: number | null): Promise<Result>;
}

type Outcome = { completion: Completion; cost: number | null } | { fault: Fault };

/** Gets one reply from a model, through its queue, its faults and the budget. */
export async function send<Result>(route: Route, errand: Errand<Result>): Promise<Result> {
  const { lane, recovery, signal } = route;
  const faults: Fault[] = [];
  for (let urgent = errand.urgent; ; urgent = true) {
    const turn = await lane.turn({ urgent });
    let waitMs: number;
    try {
      const call = errand.prepare();
      const outcome = await attemptWithinBudget(route, call);
      if ("completion" in outcome) {
        const result = await errand.keep(outcome.completion, call, outcome.cost);
        recovery.succeeded();
        return result;
      }
      signal.throwIfAborted();
      const { fault } = outcome;
      if (errand.resize(fault, call)) continue;
      if (fault.kind === "not-found") fault.offered = await route.offered();
      waitMs = recovery.after(fault, { call, turn, control: errand.question.control, faults });
    } finally {
      turn.release();
    }
    if (waitMs > 0) await sleep(waitMs, undefined, { signal }).catch(() => signal.throwIfAborted());
  }
}

async function attemptWithinBudget(route: Route, call: Call): Promise<Outcome> {
  if (!route.budget) return attempt(route, call);
  const worst = worstCost(route, call);
  const settle = await route.budget.hold(worst);
  let spent = 0;
  try {
    const outcome = await attempt(route, call);
    if ("completion" in outcome) spent = outcome.cost ?? worst;
    else if (outcome.fault.kind === "lost" || outcome.fault.kind === "runaway") spent = worst;
    return outcome;
  } finally {
    settle(spent);
  }
}

/** More than any provider counts for an image at the size that it scales it to. */
const IMAGE_TOKENS = 12_000;

/** No token is shorter than a byte, so this is a bound and not an estimate. */
function worstCost({ costOf, recovery }: Route, { system, user, images, schema, maxOutputTokens }: Call): number {
  const bytes = Buffer.byteLength(system) + Buffer.byteLength(user + JSON.stringify(schema ?? ""));
  const inputTokens = bytes + images.length * IMAGE_TOKENS;
  const usage = { inputTokens, cachedTokens: 0, cacheWriteTokens: inputTokens, outputTokens: maxOutputTokens ?? 1 };
  const worst = costOf(usage) ?? Number.POSITIVE_INFINITY;
  if (worst > 0 && maxOutputTokens === undefined) {
    throw recovery.stop(
      "it does not support a limit on reply length, so the budget cannot be enforced. Run it with no budget.",
    );
  }
  return worst;
}

async function attempt({ transport, lane, costOf, timeoutFor, silence, signal }: Route, call: Call): Promise<Outcome> {
  lane.throwIfClosed();
  const timeoutSeconds = timeoutFor(call);
  const deadline = new AbortController();
  const abort = () => deadline.abort();
  const timer = setTimeout(abort, timeoutSeconds * 1000);
  signal.addEventListener("abort", abort);
  try {
    const completion = await silence.during(transport.send(call, deadline.signal));
    return { completion, cost: costOf(completion.usage) };
  } catch (error) {
    const hung = deadline.signal.aborted;
    return { fault: hung ? { kind: "runaway", said: `no reply within ${timeoutSeconds} s` } : faultOf(error) };
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", abort);
  }
}
