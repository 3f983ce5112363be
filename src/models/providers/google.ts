import { createGoogleGenerativeAI } from "@ai-sdk/google";
import type { LanguageModelV3 } from "@ai-sdk/provider";
import type { ReasoningEffort } from "../../domain/question.js";
import { modelFetch } from "../model-fetch.js";
import { modelsAt } from "../model-list.js";
import { sendWithSdk } from "../sdk-transport.js";
import type { Connect, Transport } from "../transport.js";

export const connect: Connect = ({ model, url, key }) => ({
  ...geminiTransport(createGoogleGenerativeAI({ baseURL: url, apiKey: key, fetch: modelFetch })(model)),
  listModels: modelsAt(`${url}/models?pageSize=1000`, { "x-goog-api-key": key }),
});

export function geminiTransport(model: LanguageModelV3): Transport {
  const isGemini = model.modelId.startsWith("gemini-");
  return {
    takesImages: isGemini || undefined,
    reasons: isGemini,
    send(call, signal) {
      const thinkingConfig = call.reasoningEffort && thinkingFor(model.modelId, call.reasoningEffort);
      return sendWithSdk(model, call, { providerOptions: { google: { thinkingConfig } }, signal });
    },
  };
}

const THINKING_BUDGETS: Record<ReasoningEffort, number> = { none: 0, low: 1024, medium: 8192, high: 24_576 };

/** Gemini 2 takes a number of tokens, and later ones a level. */
const thinkingFor = (model: string, effort: ReasoningEffort) =>
  model.startsWith("gemini-2")
    ? { thinkingBudget: THINKING_BUDGETS[effort] }
    : { thinkingLevel: effort === "none" ? "minimal" : effort };
