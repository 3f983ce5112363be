import { createAnthropic } from "@ai-sdk/anthropic";
import { modelFetch } from "../model-fetch.js";
import { bearer, modelsAt } from "../model-list.js";
import { sendWithSdk } from "../sdk-transport.js";
import type { Connect } from "../transport.js";
import { claudeAbilities, effortFromLow } from "./claude.js";

/** Anthropic's SDK refuses to wait for more without streaming: ten minutes' worth, at 128,000 tokens an hour. */
const LONGEST_UNSTREAMED = 21_333;

export const connect: Connect = ({ model, url, key, variable }) => {
  const isToken = variable === "ANTHROPIC_AUTH_TOKEN";
  const credential = isToken ? { authToken: key } : { apiKey: key };
  const baseURL = new URL(url).pathname === "/" ? `${url}/v1` : url;
  const claude = createAnthropic({ baseURL, ...credential, fetch: modelFetch })(model);
  const headers = { "anthropic-version": "2023-06-01", ...(isToken ? bearer(key) : { "x-api-key": key }) };
  return {
    ...claudeAbilities(model),
    listModels: modelsAt(`${baseURL}/models?limit=1000`, headers),
    send: (call, signal) =>
      sendWithSdk(claude, call, {
        prefixMark: { anthropic: { cacheControl: { type: "ephemeral" } } },
        providerOptions: { anthropic: { effort: effortFromLow(call) } },
        stream: (call.maxOutputTokens ?? Number.POSITIVE_INFINITY) > LONGEST_UNSTREAMED,
        signal,
      }),
  };
};
