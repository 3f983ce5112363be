import type { LanguageModelV3, SharedV3ProviderOptions, SharedV3Warning } from "@ai-sdk/provider";
import { roughTokens } from "../domain/question.js";
import type { Call, Transport } from "./transport.js";

interface Dialect {
  /** For providers that cache a prefix only where it is marked. */
  prefixMark?: SharedV3ProviderOptions;
  /** For providers that want the limit on the reply in an option of their own. */
  replyLimit?(tokens: number): SharedV3ProviderOptions;
  /** What the SDK is given for the prefix, where the provider's `fetch` puts the real one back. */
  standIn?(prefix: string): string;
}

/** Calls the AI SDK's model interface directly: the layer above it would retry and parse before a reply is stored. */
export function sdkTransport(
  model: LanguageModelV3,
  { prefixMark, replyLimit, standIn = String }: Dialect = {},
): Transport {
  return {
    async send(call, abortSignal) {
      const { system, user, schema, temperature, maxOutputTokens } = call;
      const { content, finishReason, usage, warnings } = await model.doGenerate({
        prompt: [
          ...(system ? [{ role: "system" as const, content: standIn(system), providerOptions: prefixMark }] : []),
          { role: "user", content: [{ type: "text", text: user }] },
        ],
        responseFormat: schema && { type: "json", name: "answer", schema },
        temperature,
        ...(replyLimit && maxOutputTokens ? { providerOptions: replyLimit(maxOutputTokens) } : { maxOutputTokens }),
        abortSignal,
      });
      const text = content.map((part) => (part.type === "text" ? part.text : "")).join("");
      return {
        text,
        finishReason: finishReason.unified,
        temperature: temperatureSent(call, warnings),
        usage: {
          // A server that reports no usage must not look free.
          inputTokens: usage.inputTokens.total || roughTokens(system) + roughTokens(user),
          cachedTokens: usage.inputTokens.cacheRead ?? 0,
          cacheWriteTokens: usage.inputTokens.cacheWrite ?? 0,
          outputTokens: usage.outputTokens.total || roughTokens(text),
        },
      };
    },
  };
}

/** The SDK drops or clamps a temperature that it knows a model to refuse, and says so only in a warning. */
function temperatureSent({ temperature }: Call, warnings: SharedV3Warning[]): number | undefined {
  for (const warning of warnings) {
    if (warning.type !== "unsupported" || warning.feature !== "temperature") continue;
    const clamped = /clamped to ([\d.]+)/.exec(warning.details ?? "");
    return clamped ? Number(clamped[1]) : undefined;
  }
  return temperature;
}
