import { type Question, type ReasoningEffort, type Reply, roughTokens } from "../domain/question.js";
import type { LimitFault } from "./faults.js";

/** Reasoning counts against the limit on a reply, so it is given tokens on top of the answer's. */
const REASONING_TOKENS: Record<ReasoningEffort, number> = { none: 0, low: 8192, medium: 16_384, high: 32_768 };
/** How far the limit is raised for a model that has not said what its longest reply is. */
const ASSUMED_CEILING = 40_000;
/** A limit is not worth paying for unless it is this many times one that proved too short. */
const LEAST_GAIN = 1.2;
const NEARLY_FULL = 0.75;
/** No server's own cap on a reply is lower. */
const SMALLEST_CAP = 1000;

const raised = (tokens: number): number => Math.max(tokens * 3, tokens + REASONING_TOKENS.low);

interface Options {
  replyTokens: number | undefined;
  contextTokens: number | undefined;
  /** As set by the user, or as the model is known to reason by default. */
  effort: ReasoningEffort;
}

/** One question's search for a limit that is long enough for its reply, and short enough for the server. */
export interface Sizing {
  question: Question<unknown>;
  /** Its replies that were cut off, oldest first. */
  cut: Reply[];
  /** Set when the server has said that a longer reply would not fit beside this prompt. */
  fits?: number;
}

/** Sizes the limit on one model's replies, from the job, from what the model has needed and from what it refuses. */
export class ReplyLimit {
  /** The longest reply that the model gives, where known. */
  ceiling: number | undefined;
  #floor = 0;
  #reasoning: number;
  readonly #contextTokens: number;

  constructor({ replyTokens, contextTokens = Number.POSITIVE_INFINITY, effort }: Options) {
    this.ceiling = replyTokens;
    this.#contextTokens = contextTokens;
    this.#reasoning = REASONING_TOKENS[effort];
  }

  next({ question, cut, fits = Number.POSITIVE_INFINITY }: Sizing): number {
    const { prefix, prompt, maxOutputTokens: answer } = question;
    const first = Math.max(this.#floor, answer + this.#reasoning);
    const wanted = Math.max(first, ...cut.map((reply) => raised(limitOf(reply))));
    const ceiling = this.ceiling ?? Math.max(ASSUMED_CEILING, answer * 2, first);
    if (wanted === answer) return Math.min(answer, ceiling);
    const free = this.#contextTokens - (cut.at(-1)?.inputTokens ?? roughTokens(prefix) + roughTokens(prompt));
    return Math.floor(Math.min(ceiling, Math.max(answer, Math.min(wanted, free, fits))));
  }

  /** How many replies were cut off at a length that no higher limit can improve on. */
  cutsAtLongest(sizing: Sizing): number {
    const next = this.next(sizing);
    return sizing.cut.filter((reply, index) => {
      const before = sizing.cut[index - 1]?.outputTokens ?? 0;
      // Some servers lower the limit silently. That shows as a reply that a higher limit made no longer.
      const capped = before >= SMALLEST_CAP && reply.outputTokens < Math.min(before * LEAST_GAIN, limitOf(reply) * 0.9);
      const atLongest = reply.settings.maxOutputTokens === undefined || next < limitOf(reply) * LEAST_GAIN;
      return capped || (atLongest && !brokeOff(reply));
    }).length;
  }

  /** Calls that have yet to leave get more room as soon as one reply is cut off, or comes close. */
  learnFrom(reply: Reply, { maxOutputTokens: answer }: Question<unknown>): void {
    const { finishReason, outputTokens } = reply;
    const close = outputTokens > (answer + this.#reasoning) * NEARLY_FULL;
    const needed = finishReason === "length" ? raised(limitOf(reply)) : close ? outputTokens * 2 : 0;
    this.#reasoning = Math.max(this.#reasoning, Math.min(needed - answer, REASONING_TOKENS.high));
  }

  /** Takes in the server's objection to the limit that was sent. Says whether another limit is worth trying. */
  adjust({ problem, numbers }: LimitFault, sent: number, sizing: Sizing): boolean {
    const { maxOutputTokens: answer } = sizing.question;
    switch (problem) {
      case "too-low":
        this.#floor = Math.max(this.#floor, raised(sent), ...numbers.filter((n) => n <= ASSUMED_CEILING));
        this.#floor = Math.min(this.#floor, Math.max(ASSUMED_CEILING, answer * 2));
        return this.next(sizing) > sent;
      case "too-high": {
        const named = numbers.filter((tokens) => tokens < sent && tokens >= Math.min(512, sent / 4));
        const ceiling = named.length > 0 ? Math.max(...named) : Math.floor(sent / 2);
        if (ceiling < Math.min(256, answer / 4)) return false;
        this.ceiling = Math.min(this.ceiling ?? ceiling, ceiling);
        return true;
      }
      case "overflow":
        // Room that was added for reasoning is given up before the caller has to shorten its prompt.
        sizing.fits = Math.floor(sent * NEARLY_FULL);
        this.#reasoning = Math.max(0, Math.min(this.#reasoning, sizing.fits - answer));
        return sent > answer;
    }
  }
}

const limitOf = ({ settings, outputTokens }: Reply): number => settings.maxOutputTokens ?? outputTokens;

/** Whether a reply stopped so far short of any limit that its length cannot have been the trouble. */
export const brokeOff = ({ outputTokens, settings }: Reply): boolean =>
  outputTokens > 0 && outputTokens < Math.min(SMALLEST_CAP, (settings.maxOutputTokens ?? 0) / 2);
