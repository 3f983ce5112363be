import { setImmediate } from "node:timers/promises";
import type { ZodType } from "zod";
import { CallFailure, type Ledger, type Model, type Question, type Reply, roughTokens } from "../domain/question.js";
import type { PoolEvent } from "./events.js";
import { questionKey } from "./question-key.js";
import { readReply } from "./read-reply.js";
import { wireSchema } from "./reply-schema.js";
import { type Route, send } from "./sender.js";
import type { Call } from "./transport.js";

/** Replies that one command pays for, for one question. */
const MOST_REPLIES = 3;
/** A reasoning model can think for several times the length of its answer. */
const ROOM_GROWTH = 3;
const MOST_ROOM = ROOM_GROWTH ** (MOST_REPLIES - 1);

interface Options {
  name: string;
  contextTokens: number | undefined;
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
  readonly #options: Options;
  readonly #asking = new Map<string, Promise<unknown>>();
  /** Controls and runs that have had an answer. Their later steps go first, so that controls finish in order. */
  readonly #begun = new Set<string>();
  readonly #wireSchemas = new WeakMap<ZodType, Call["schema"]>();
  /** The multiple of a question's room that this model has needed, so that later replies are not cut off too. */
  #roomFactor = 1;
  /** Set once a reply is off the schema, since some servers accept a response format and then ignore it. */
  #spellsOutSchema = false;

  constructor(options: Options) {
    this.name = options.name;
    this.contextTokens = options.contextTokens;
    this.#options = options;
  }

  ask = async <Answer>(question: Question<Answer>): Promise<Answer> => {
    this.#options.route.signal.throwIfAborted();
    const key = questionKey(this.name, question);
    // Equal questions share a reply, even when they are asked together.
    while (this.#asking.has(key)) await this.#asking.get(key);

    const stored = this.#options.ledger.replies(key);
    for (const reply of stored) {
      const answer = answerIn(reply, question);
      if (answer === undefined) continue;
      this.#options.emit({ type: "reply", model: this.name, reply, replayed: true });
      return answer;
    }
    const asking = this.#askAfresh(question, key, stored).finally(() => this.#asking.delete(key));
    this.#asking.set(key, asking);
    return asking;
  };

  async #askAfresh<Answer>(question: Question<Answer>, key: string, stored: Reply[]): Promise<Answer> {
    const replies = [...stored];
    for (let count = 1; ; count++) {
      const reply = await this.#nextReply(question, key, replies);
      const answer = answerIn(reply, question);
      if (answer !== undefined) {
        const factor = (reply.settings.maxOutputTokens ?? 0) / question.maxOutputTokens;
        this.#roomFactor = Math.max(this.#roomFactor, factor);
        this.#begun.add(chainOf(question));
        // The call that takes this one's place leaves first, so that the server is busy while we store and merge.
        await setImmediate();
        return answer;
      }
      const reason = this.#complaintAbout(reply);
      if (count === MOST_REPLIES) throw new CallFailure("call", `${this.name}: ${reason}, after ${count} attempts.`);
      this.#options.emit({ type: "retrying", model: this.name, reason });
      this.#spellsOutSchema ||= reply.finishReason !== "length";
      replies.push(reply);
    }
  }

  /** Throws if asking again would not help. */
  #complaintAbout({ finishReason, text, inputTokens, outputTokens }: Reply): string {
    if (finishReason === "content-filter") {
      throw new CallFailure("call", `${this.name}: a content filter blocked the reply.`);
    }
    if (finishReason === "prompt-truncated") {
      throw new CallFailure("too-long", `${this.name}: the server read only ${inputTokens} tokens of the prompt.`);
    }
    if (finishReason === "length") return `the reply was cut off at ${outputTokens} tokens`;
    return text.trim() ? "the reply is not the JSON that was asked for" : "the reply is empty";
  }

  #nextReply(question: Question<unknown>, key: string, earlier: Reply[]): Promise<Reply> {
    const { route, ledger, emit } = this.#options;
    const { purpose, control, run } = question;
    return send(route, {
      question,
      urgent: purpose !== "draft" || earlier.length > 0 || this.#begun.has(chainOf(question)),
      prepare: () => this.#callFor(question, earlier),
      keep: ({ text, finishReason, usage, temperature }, { maxOutputTokens, schema }, cost) => {
        const { inputTokens, cachedTokens, outputTokens } = usage;
        const settings = { temperature, maxOutputTokens, responseFormat: schema !== undefined };
        const about = { key, model: this.name, purpose, control, run };
        const reply = { ...about, text, finishReason, settings, inputTokens, cachedTokens, outputTokens, cost };
        ledger.record(reply);
        emit({ type: "reply", model: this.name, reply, replayed: false });
        return reply;
      },
    });
  }

  #callFor(question: Question<unknown>, earlier: Reply[]): Call {
    const { refused } = this.#options.route.recovery;
    const schema = this.#wireSchemas.get(question.schema) ?? wireSchema(question.schema, this.#options);
    this.#wireSchemas.set(question.schema, schema);
    const user =
      this.#spellsOutSchema || refused.has("schema")
        ? `${question.prompt}\n\nReply with one JSON object that fits this JSON Schema:\n${JSON.stringify(schema)}`
        : question.prompt;
    return {
      system: question.prefix,
      user,
      schema: refused.has("schema") ? undefined : schema,
      temperature: refused.has("temperature") ? undefined : question.temperature,
      maxOutputTokens: refused.has("maxOutputTokens") ? undefined : this.#roomFor(question, earlier),
    };
  }

  /** More than any reply that was cut off had, so far as the context allows. */
  #roomFor({ prefix, prompt, maxOutputTokens: asked }: Question<unknown>, earlier: Reply[]): number {
    const cutAt = earlier.map((reply) => (reply.finishReason === "length" && reply.settings.maxOutputTokens) || 0);
    const wanted = Math.max(asked * this.#roomFactor, Math.max(0, ...cutAt) * ROOM_GROWTH);
    if (wanted === asked) return asked;
    const read = earlier.at(-1)?.inputTokens ?? roughTokens(prefix) + roughTokens(prompt);
    const free = (this.contextTokens ?? Number.POSITIVE_INFINITY) - read;
    return Math.floor(Math.max(asked, Math.min(wanted, asked * MOST_ROOM, free)));
  }
}

const chainOf = ({ control, run }: Question<unknown>): string => `${control}\n${run}`;

function answerIn<Answer>({ finishReason, text }: Reply, { schema }: Question<Answer>): Answer | undefined {
  if (finishReason === "content-filter" || finishReason === "prompt-truncated") return undefined;
  // A grammar lets a model pad a whole answer with spaces to the limit. Any other JSON in a cut reply may be a sketch.
  const bare = text.trimStart().startsWith("{") && text.trimEnd().endsWith("}");
  return finishReason === "length" && !bare ? undefined : readReply(text, schema);
}
