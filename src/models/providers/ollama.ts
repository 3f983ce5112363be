import { z } from "zod";
import { roughTokens } from "../../domain/question.js";
import { bearer, modelsAt } from "../model-list.js";
import { postJson } from "../post-json.js";
import type { Call, Completion, Connect } from "../transport.js";
import { readLessThanSent } from "../truncation.js";

const Chat = z.object({
  message: z.object({ content: z.string() }),
  done_reason: z.string().default("stop"),
  prompt_eval_count: z.number().optional(),
  eval_count: z.number().optional(),
});

/** Ollama reloads the model whenever the context size changes, so the size only grows, and in large steps. */
const CONTEXT_STEP = 8192;
/** Tokenisers can spend half as much again as the rough count. */
const MARGIN = 1.5;

/** Ollama's own API, because its chat-completions one cannot set the context size. */
export const connect: Connect = ({ model, url: base, key, contextTokens = Number.POSITIVE_INFINITY }) => {
  const api = `${base.replace(/\/(v1|api)$/, "")}/api`;
  let context = 0;
  return {
    listModels: modelsAt(`${api}/tags`, bearer(key)),
    async send(call, signal) {
      context = Math.min(contextTokens, Math.max(context, contextFor(call)));
      const body = { model, ...requestFor(call, context) };
      return completionOf(await postJson(`${api}/chat`, { key, body, reply: Chat, signal }), call);
    },
  };
};

/** Models that see spend up to about this many tokens on an image. */
const IMAGE_TOKENS = 4096;

function contextFor({ system, user, images, maxOutputTokens = CONTEXT_STEP }: Call): number {
  const needed = (roughTokens(system) + roughTokens(user)) * MARGIN + images.length * IMAGE_TOKENS + maxOutputTokens;
  return Math.ceil(needed / CONTEXT_STEP) * CONTEXT_STEP;
}

const requestFor = (
  { system, user, images, schema, temperature, maxOutputTokens, reasoningEffort }: Call,
  context: number,
) => ({
  messages: [
    { role: "system", content: system },
    { role: "user", content: user, images: images.map(({ bytes }) => Buffer.from(bytes).toString("base64")) },
  ],
  format: schema,
  think: reasoningEffort === "none" ? false : reasoningEffort,
  stream: false,
  // Newer servers then refuse a prompt that does not fit. Older ones cut it, which shows in their count.
  truncate: false,
  shift: false,
  options: { num_ctx: context, num_predict: maxOutputTokens, temperature },
});

function completionOf(chat: z.infer<typeof Chat>, call: Call): Completion {
  const text = chat.message.content;
  const inputTokens = chat.prompt_eval_count ?? roughTokens(call.system) + roughTokens(call.user);
  return {
    text,
    finishReason: readLessThanSent(call, inputTokens) ? "prompt-truncated" : chat.done_reason,
    temperature: call.temperature,
    usage: { inputTokens, cachedTokens: 0, outputTokens: chat.eval_count ?? roughTokens(text) },
  };
}
