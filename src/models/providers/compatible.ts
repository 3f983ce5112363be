import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { prefixSplicer } from "../prefix-splicer.js";
import { sdkTransport } from "../sdk-transport.js";
import type { Connect } from "../transport.js";
import { isRoundContext, readLessThanSent } from "../truncation.js";

export const connect: Connect = ({ model, url, key }) => {
  const { standIn, fetch } = prefixSplicer();
  const settings = { name: "compatible", baseURL: url, apiKey: key, fetch };
  const { send } = sdkTransport(createOpenAICompatible({ ...settings, supportsStructuredOutputs: true })(model), {
    standIn,
  });
  return {
    async send(call, signal) {
      const completion = await send(call, signal);
      // Gateways count in their own ways, so a low count alone proves nothing here.
      const { inputTokens } = completion.usage;
      const truncated = isRoundContext(inputTokens) && readLessThanSent(call, inputTokens);
      return truncated ? { ...completion, finishReason: "prompt-truncated" } : completion;
    },
  };
};
