import { createMistral } from "@ai-sdk/mistral";
import { modelFetch } from "../model-fetch.js";
import { bearer, modelsAt } from "../model-list.js";
import { sendWithSdk } from "../sdk-transport.js";
import type { Connect } from "../transport.js";

export const connect: Connect = ({ model, url, key }) => ({
  reasons: model.startsWith("magistral"),
  listModels: modelsAt(`${url}/models`, bearer(key)),
  send(call, signal) {
    // Mistral caches a prefix only under a key, for which the SDK has no option.
    const fetch: typeof modelFetch = (address, init) => {
      const body = JSON.stringify({ ...JSON.parse(String(init?.body)), prompt_cache_key: call.cacheKey });
      return modelFetch(address, { ...init, body });
    };
    const reasoningEffort = call.reasoningEffort && (call.reasoningEffort === "none" ? "none" : "high");
    const mistral = createMistral({ baseURL: url, apiKey: key, fetch })(model);
    return sendWithSdk(mistral, call, { providerOptions: { mistral: { reasoningEffort } }, signal });
  },
});
