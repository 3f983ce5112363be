import { APICallError } from "@ai-sdk/provider";
import { z } from "zod";
import { roughTokens } from "../../domain/question.js";
import { bearer, modelsAt } from "../model-list.js";
import { postJson } from "../post-json.js";
import type { Call, Completion, Connect } from "../transport.js";
import { isRoundContext, readLessThanSent } from "../truncation.js";

const count = z.number().nullish();
/** Reasoning comes in parts of another type, or in a field of its own. */
const parts = z
  .array(z.object({ type: z.string(), text: z.string().nullish() }))
  .transform((all) => all.map(({ type, text }) => (type === "text" ? text : "")).join(""));
const Choice = z.object({
  message: z.object({ content: z.union([z.string(), parts]).nullish(), refusal: z.string().nullish() }),
  finish_reason: z.string().nullish(),
});
const Chat = z.object({
  choices: z.tuple([Choice], Choice),
  usage: z
    .object({
      prompt_tokens: count,
      completion_tokens: count,
      prompt_tokens_details: z.object({ cached_tokens: count, cache_write_tokens: count }).nullish(),
    })
    .nullish(),
});

/** Called without the SDK: a serving engine takes hundreds of calls a second, and the SDK doubles our work on each. */
export const connect: Connect = ({ model, url, key }) => {
  // Other servers keep nothing, and some refuse a field that they do not know.
  const mayStore = /(^|\.)(openai|azure)\.com$/.test(new URL(url).hostname);
  let limitField = "max_tokens";

  async function send(call: Call, signal: AbortSignal): Promise<Completion> {
    const field = limitField;
    const body = {
      model,
      ...requestFor(call),
      [field]: call.maxOutputTokens,
      store: mayStore ? call.store : undefined,
    };
    try {
      return completionOf(await postJson(`${url}/chat/completions`, { key, body, reply: Chat, signal }), call);
    } catch (error) {
      // A gateway to OpenAI's reasoning models passes on their demand for the field's newer name.
      const said = APICallError.isInstance(error) ? (error.responseBody ?? "") : "";
      if (field !== "max_tokens" || !/use \W*max_completion_tokens/i.test(said)) throw error;
      limitField = "max_completion_tokens";
      return send(call, signal);
    }
  }

  return { send, listModels: modelsAt(`${url}/models`, bearer(key)) };
};

function requestFor({ system, user, images, schema, temperature, reasoningEffort }: Call) {
  const pictures = images.map(({ mediaType, bytes }) => ({
    type: "image_url",
    image_url: { url: `data:${mediaType};base64,${Buffer.from(bytes).toString("base64")}` },
  }));
  return {
    messages: [
      ...(system ? [{ role: "system", content: system }] : []),
      { role: "user", content: images.length > 0 ? [{ type: "text", text: user }, ...pictures] : user },
    ],
    response_format: schema && { type: "json_schema", json_schema: { name: "answer", schema, strict: true } },
    temperature,
    reasoning_effort: reasoningEffort,
  };
}

const FINISH_REASONS = new Map([
  ["stop", "stop"],
  ["length", "length"],
  ["content_filter", "content-filter"],
  ["refusal", "content-filter"],
]);

function completionOf({ choices: [{ message, finish_reason }], usage }: z.infer<typeof Chat>, call: Call): Completion {
  const text = message.refusal || message.content || "";
  // A server that reports no usage must not look free.
  const inputTokens = usage?.prompt_tokens || roughTokens(call.system) + roughTokens(call.user);
  // Gateways count in their own ways, so a low count alone proves nothing here.
  const truncated = isRoundContext(inputTokens) && readLessThanSent(call, inputTokens);
  const reason = FINISH_REASONS.get(message.refusal ? "refusal" : (finish_reason ?? "")) ?? "other";
  return {
    text,
    finishReason: truncated ? "prompt-truncated" : reason,
    temperature: call.temperature,
    usage: {
      inputTokens,
      cachedTokens: usage?.prompt_tokens_details?.cached_tokens ?? 0,
      cacheWriteTokens: usage?.prompt_tokens_details?.cache_write_tokens ?? 0,
      outputTokens: usage?.completion_tokens || roughTokens(text),
    },
  };
}
