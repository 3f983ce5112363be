import { createOpenAI } from "@ai-sdk/openai";
import { modelFetch } from "../model-fetch.js";
import { sdkTransport } from "../sdk-transport.js";
import type { Connect } from "../transport.js";

/** Chat completions, because the Responses API keeps every prompt unless it is told not to. */
export const connect: Connect = ({ model, url, key }) =>
  sdkTransport(createOpenAI({ baseURL: url, apiKey: key, fetch: modelFetch }).chat(model), {
    replyLimit: (maxCompletionTokens) => ({ openai: { maxCompletionTokens } }),
  });
