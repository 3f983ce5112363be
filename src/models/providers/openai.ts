import { createOpenAI } from "@ai-sdk/openai";
import type { LanguageModelV3 } from "@ai-sdk/provider";
import { modelFetch } from "../model-fetch.js";
import { bearer, modelsAt } from "../model-list.js";
import { sendWithSdk } from "../sdk-transport.js";
import type { Connect, Transport } from "../transport.js";

/** Chat completions, which every gateway that imitates OpenAI also serves. */
export const connect: Connect = ({ model, url, key }) => ({
  ...chatTransport(createOpenAI({ baseURL: url, apiKey: key, fetch: modelFetch }).chat(model)),
  listModels: modelsAt(`${url}/models`, bearer(key)),
});

/** From 5.6 on, a prompt is cached up to a breakpoint, and the default one covers the part that differs in each call. */
const FIRST_WITH_BREAKPOINTS = 5.6;
const EXPLICIT = { mode: "explicit" };

export function chatTransport(model: LanguageModelV3): Transport {
  const version = Number(/^gpt-(\d(\.\d)?)(?!\d)/.exec(model.modelId)?.[1] ?? 0);
  const breakpoints = version >= FIRST_WITH_BREAKPOINTS;
  return {
    takesImages: version >= 4.1 || model.modelId.startsWith("gpt-4o") || undefined,
    reasons: version >= 5 || /^o\d/.test(model.modelId),
    send(call, signal) {
      const { maxOutputTokens: maxCompletionTokens, reasoningEffort, store, cacheKey: promptCacheKey } = call;
      const promptCacheOptions = breakpoints && promptCacheKey ? EXPLICIT : undefined;
      const openai = { maxCompletionTokens, reasoningEffort, store, promptCacheKey, promptCacheOptions };
      const prefixMark = breakpoints ? { openai: { promptCacheBreakpoint: EXPLICIT } } : undefined;
      const withoutOldLimit = { ...call, maxOutputTokens: undefined };
      return sendWithSdk(model, withoutOldLimit, { providerOptions: { openai }, prefixMark, signal });
    },
  };
}
