import type {
  LanguageModelV3,
  LanguageModelV3CallOptions,
  LanguageModelV3GenerateResult,
  SharedV3ProviderOptions,
  SharedV3Warning,
} from "@ai-sdk/provider";
import { roughTokens } from "../domain/question.js";
import type { Call, Completion } from "./transport.js";

/** How one provider wants a call to be put. */
export interface Dialect {
  /** For providers that cache a prefix only where it is marked. */
  prefixMark?: SharedV3ProviderOptions;
  providerOptions?: SharedV3ProviderOptions;
  /** For providers that end a long request unless it is streamed. */
  stream?: boolean;
}

type Result = Pick<LanguageModelV3GenerateResult, "finishReason" | "usage" | "warnings" | "providerMetadata"> & {
  text: string;
};

/** Calls the AI SDK's model interface directly: the layer above it would retry and parse before a reply is stored. */
export async function sendWithSdk(
  model: LanguageModelV3,
  call: Call,
  { prefixMark, providerOptions, stream, signal }: Dialect & { signal: AbortSignal },
): Promise<Completion> {
  const { system, user, schema, temperature, maxOutputTokens } = call;
  const images = call.images.map(({ mediaType, bytes }) => ({ type: "file" as const, mediaType, data: bytes }));
  const mark = call.cacheKey ? prefixMark : undefined;
  const { text, finishReason, usage, warnings, providerMetadata } = await (stream ? streamed : whole)(model, {
    prompt: [
      ...(system ? [{ role: "system" as const, content: system, providerOptions: mark }] : []),
      { role: "user", content: [{ type: "text", text: user }, ...images] },
    ],
    responseFormat: schema && { type: "json", name: "answer", schema },
    temperature,
    maxOutputTokens,
    providerOptions,
    abortSignal: signal,
  });
  const reason = FINISH_REASONS[finishReason.raw ?? ""] ?? finishReason.unified;
  return {
    text: reason === "content-filter" ? refusalText(providerMetadata?.anthropic?.stopDetails, text) : text,
    finishReason: reason,
    temperature: temperatureSent(call, warnings),
    usage: {
      // A server that reports no usage must not look free.
      inputTokens: usage.inputTokens.total || roughTokens(system) + roughTokens(user),
      cachedTokens: usage.inputTokens.cacheRead ?? 0,
      cacheWriteTokens: usage.inputTokens.cacheWrite ?? 0,
      outputTokens: usage.outputTokens.total || roughTokens(text),
    },
  };
}

/** Claude's reasons, which the SDK does not know when they come through Bedrock or a gateway. */
const FINISH_REASONS: Partial<Record<string, string>> = {
  refusal: "content-filter",
  model_context_window_exceeded: "length",
};

/** Puts the category and the explanation of Claude's `stop_details` before whatever it had written. */
export function refusalText(details: unknown, text: string): string {
  const { category, explanation } = Object(details);
  return [category && `category ${category}`, explanation, text].filter(Boolean).join(": ");
}

async function whole(model: LanguageModelV3, options: LanguageModelV3CallOptions): Promise<Result> {
  const result = await model.doGenerate(options);
  return { ...result, text: result.content.map((part) => (part.type === "text" ? part.text : "")).join("") };
}

async function streamed(model: LanguageModelV3, options: LanguageModelV3CallOptions): Promise<Result> {
  let text = "";
  let warnings: SharedV3Warning[] = [];
  for await (const part of (await model.doStream(options)).stream) {
    if (part.type === "stream-start") warnings = part.warnings;
    else if (part.type === "text-delta") text += part.delta;
    else if (part.type === "error") throw new Error(`the stream broke (${Object(part.error).message})`);
    else if (part.type === "finish" && part.finishReason.raw) return { ...part, text, warnings };
  }
  throw new Error("the stream ended before the reply did");
}

/** The SDK drops or clamps a temperature that it knows a model to refuse, and says so only in a warning. */
function temperatureSent({ temperature }: Call, warnings: SharedV3Warning[]): number | undefined {
  const warning = warnings.findLast((each) => each.type === "unsupported" && each.feature === "temperature");
  if (warning?.type !== "unsupported") return temperature;
  const clamped = /clamped to (\d+(\.\d+)?)/.exec(warning.details ?? "");
  return clamped ? Number(clamped[1]) : undefined;
}
