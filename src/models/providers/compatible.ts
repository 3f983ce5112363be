import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { APICallError } from "@ai-sdk/provider";
import { modelFetch } from "../model-fetch.js";
import { bearer, modelsAt } from "../model-list.js";
import { sendWithSdk } from "../sdk-transport.js";
import type { Call, Completion, Connect } from "../transport.js";
import { isRoundContext, readLessThanSent } from "../truncation.js";

export const connect: Connect = ({ model, url, key }) => {
  const settings = { name: "compatible", baseURL: url, apiKey: key, fetch: modelFetch };
  const chat = createOpenAICompatible({ ...settings, supportsStructuredOutputs: true })(model);
  // Other servers keep nothing, and some refuse a field that they do not know.
  const mayStore = /(^|\.)(openai|azure)\.com$/.test(new URL(url).hostname);
  let limitField = "max_tokens";

  async function send(call: Call, signal: AbortSignal): Promise<Completion> {
    const { maxOutputTokens, reasoningEffort, store } = call;
    const field = limitField;
    const compatible = { reasoningEffort, [field]: maxOutputTokens, ...(mayStore && { store }) };
    try {
      const unlimited = { ...call, maxOutputTokens: undefined };
      return await sendWithSdk(chat, unlimited, { providerOptions: { compatible }, signal });
    } catch (error) {
      // A gateway to OpenAI's reasoning models passes on their demand for the field's newer name.
      const said = APICallError.isInstance(error) ? (error.responseBody ?? "") : "";
      if (field !== "max_tokens" || !/use \W*max_completion_tokens/i.test(said)) throw error;
      limitField = "max_completion_tokens";
      return send(call, signal);
    }
  }

  return {
    listModels: modelsAt(`${url}/models`, bearer(key)),
    async send(call, signal) {
      const completion = await send(call, signal);
      // Gateways count in their own ways, so a low count alone proves nothing here.
      const { inputTokens } = completion.usage;
      const truncated = isRoundContext(inputTokens) && readLessThanSent(call, inputTokens);
      return truncated ? { ...completion, finishReason: "prompt-truncated" } : completion;
    },
  };
};
