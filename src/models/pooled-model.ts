import { setImmediate } from "node:timers/promises";
import type { ZodType } from "zod";
import {
  CallFailure,
  type Ledger,
  type Model,
  type Question,
  type ReasoningEffort,
  type Reply,
} from "../domain/question.js";
import type { PoolEvent } from "./events.js";
import { digestOfPrefix, questionKey } from "./question-key.js";
import { readReply } from "./read-reply.js";
import { WITHOUT } from "./recovery.js";
import { brokeOff, ReplyLimit, type Sizing } from "./reply-limit.js";
import { wireSchema } from "./reply-schema.js";
import { type Route, send } from "./sender.js";
import type { Call } from "./transport.js";

/** Unusable replies that one command pays for, for one question, apart from those that a higher reply limit may fix. */
const MOST_REPLIES = 3;
/** A model may have looped by chance, so a later command tries its longest limit once more. Then it is left. */
const MOST_CUTS_AT_LONGEST = 2;

interface Options {
  name: string;
  contextTokens: number | undefined;
  replyTokens: number | undefined;
  takesImages: boolean | undefined;
  reasoningEffort: ReasoningEffort | undefined;
  /** Whether the server is sent the schema's limits on length. */
  bounded: boolean;
  route: Route;
  ledger: Ledger;
  emit(event: PoolEvent): void;
}

/** Answers a question from the ledger if it can, and otherwise asks until a reply is usable. */
export class PooledModel implements Model {
  readonly name: string;
  readonly contextTokens: number | undefined;
  takesImages: boolean | undefined;
  readonly #options: Options;
  readonly #limit: ReplyLimit;
  readonly #asking = new Map<string, Promise<unknown>>();
  /** Controls and runs that have had an answer. Their later steps go first, so that controls finish in order. */
  readonly #begun = new Set<string>();
  readonly #wireSchemas = new WeakMap<ZodType, Call["schema"]>();
  /** The keys of the questions whose replies have proved too long in this command. */
  readonly #cutOff = new Set<string>();
  /** Set once a reply is off the schema, since some servers accept a response format and then ignore it. */
  #spellsOutSchema = false;

  constructor(options: Options) {
    this.name = options.name;
    this.contextTokens = options.contextTokens;
    this.takesImages = options.takesImages;
    this.#options = options;
    const effort = options.reasoningEffort ?? (options.route.transport.reasons ? "medium" : "none");
    this.#limit = new ReplyLimit({ ...options, effort });
  }

  get replyTokens(): number | undefined {
    return this.#limit.ceiling;
  }

  ask = async <Answer>(question: Question<Answer>): Promise<Answer> => {
    this.#options.route.signal.throwIfAborted();
    const key = questionKey(this.name, question);
    // Equal questions share a reply, even when they are asked together.
    while (this.#asking.has(key)) await this.#asking.get(key);

    const asking = this.#answer(question, key).finally(() => this.#asking.delete(key));
    this.#asking.set(key, asking);
    return asking;
  };

  async #answer<Answer>(question: Question<Answer>, key: string): Promise<Answer> {
    const stored = await this.#options.ledger.replies(key);
    for (const reply of stored) {
      this.#limit.learnFrom(reply, question);
      const answer = answerIn(reply, question);
      if (answer === undefined) continue;
      this.#options.emit({ type: "reply", model: this.name, reply, replayed: true });
      return answer;
    }
    return this.#askAfresh(question, key, stored);
  }

  async #askAfresh<Answer>(question: Question<Answer>, key: string, stored: Reply[]): Promise<Answer> {
    const { emit, reasoningEffort } = this.#options;
    if (question.images?.length && this.takesImages === false) {
      throw new CallFailure("call", `${this.name}: it does not accept images.`);
    }
    const cut = stored.filter(
      (each) => each.finishReason === "length" && each.settings.reasoningEffort === reasoningEffort,
    );
    const sizing = { question, cut };
    if (this.#cutOff.has(key) || this.#limit.cutsAtLongest(sizing) >= MOST_CUTS_AT_LONGEST)
      throw this.#giveUp(key, cut);

    for (let unusable = 0, urgent = stored.length > 0; ; urgent = true) {
      const reply = await this.#nextReply(sizing, key, urgent);
      const answer = answerIn(reply, question);
      if (answer !== undefined) {
        this.#begun.add(chainOf(question));
        // The call that takes this one's place leaves first, so that the server is busy while we store and merge.
        await setImmediate();
        return answer;
      }
      const reason = this.#complaintAbout(reply);
      const reportRetry = (): void => emit({ type: "retrying", model: this.name, reason });
      if (reply.finishReason === "length") {
        cut.push(reply);
        const keepsBreakingOff = brokeOff(reply) && ++unusable === MOST_REPLIES;
        if (keepsBreakingOff || this.#limit.cutsAtLongest(sizing) > 0) throw this.#giveUp(key, cut, reportRetry);
      } else {
        if (++unusable === MOST_REPLIES)
          throw new CallFailure("call", `${this.name}: ${reason}, after ${unusable} attempts.`);
        this.#spellsOutSchema = true;
      }
      reportRetry();
    }
  }

  #giveUp(key: string, cut: Reply[], onRetry?: () => void): CallFailure {
    this.#cutOff.add(key);
    const problem = `the reply was cut off at ${cut.at(-1)?.outputTokens} tokens, which is its maximum`;
    return new CallFailure(
      "cut-off",
      `${this.name}: ${problem}. Lower its reasoningEffort, or raise its replyTokens.`,
      onRetry,
    );
  }

  /** Throws if asking again would not help. */
  #complaintAbout({ finishReason, text, inputTokens, outputTokens }: Reply): string {
    if (finishReason === "content-filter") {
      const reason = this.#options.route.recovery.quote(text);
      throw new CallFailure(
        "call",
        `${this.name}: it refused, or a content filter blocked the reply${reason && ` (${reason})`}.`,
      );
    }
    if (finishReason === "prompt-truncated") {
      throw new CallFailure("too-long", `${this.name}: the server read only ${inputTokens} tokens of the prompt.`);
    }
    if (finishReason === "length") return `the reply was cut off at ${outputTokens} tokens`;
    return text.trim() ? "the reply is not the JSON that was asked for" : "the reply is empty";
  }

  #nextReply(sizing: Sizing, key: string, urgent: boolean): Promise<Reply> {
    const { route, ledger, emit, reasoningEffort } = this.#options;
    const { question } = sizing;
    const { purpose, control, run } = question;
    return send(route, {
      question,
      urgent: urgent || purpose !== "draft" || this.#begun.has(chainOf(question)),
      prepare: () => this.#callFor(sizing),
      resize: ({ kind, limit }, { maxOutputTokens: sent, images }) => {
        if (kind === "images" && images.length > 0) this.takesImages = false;
        return limit !== undefined && sent !== undefined && this.#limit.adjust(limit, sent, sizing);
      },
      keep: async ({ text, finishReason, usage, temperature }, { maxOutputTokens, schema }, cost) => {
        const { inputTokens, cachedTokens, outputTokens } = usage;
        const settings = { temperature, maxOutputTokens, reasoningEffort, responseFormat: schema !== undefined };
        const about = { key, model: this.name, purpose, control, run };
        const reply = { ...about, text, finishReason, settings, inputTokens, cachedTokens, outputTokens, cost };
        await ledger.record(reply);
        this.#limit.learnFrom(reply, question);
        this.#reportTemperature(question.temperature, temperature);
        emit({ type: "reply", model: this.name, reply, replayed: false });
        return reply;
      },
    });
  }

  #reportTemperature(asked: number | undefined, sent: number | undefined): void {
    if (asked === undefined || asked === sent) return;
    const clamped = `its highest temperature is ${sent}, so all runs above that use the same temperature`;
    this.#options.route.recovery.reportChange("temperature", sent === undefined ? WITHOUT.temperature : clamped);
  }

  #callFor(sizing: Sizing): Call {
    const { question } = sizing;
    const { refused } = this.#options.route.recovery;
    const schema = this.#wireSchemas.get(question.schema) ?? wireSchema(question.schema, this.#options);
    this.#wireSchemas.set(question.schema, schema);
    const user =
      this.#spellsOutSchema || refused.has("schema")
        ? `${question.prompt}\n\nReply with one JSON object that fits this JSON Schema:\n${JSON.stringify(schema)}`
        : question.prompt;
    const call: Call = {
      system: question.prefix,
      user,
      images: question.images ?? [],
      schema,
      temperature: question.temperature,
      maxOutputTokens: this.#limit.next(sizing),
      reasoningEffort: this.#options.reasoningEffort,
      cacheKey: digestOfPrefix(question.prefix),
      store: false,
    };
    for (const setting of refused) call[setting] = undefined;
    return call;
  }
}

const chainOf = ({ control, run }: Question<unknown>): string => `${control}\n${run}`;

function answerIn<Answer>({ finishReason, text }: Reply, { schema }: Question<Answer>): Answer | undefined {
  if (finishReason === "content-filter" || finishReason === "prompt-truncated") return undefined;
  // A grammar lets a model pad a whole answer with spaces to the limit. Any other JSON in a cut reply may be a sketch.
  const bare = text.trimStart().startsWith("{") && text.trimEnd().endsWith("}");
  return finishReason === "length" && !bare ? undefined : readReply(text, schema);
}
