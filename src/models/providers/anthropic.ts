import { createAnthropic } from "@ai-sdk/anthropic";
import { modelFetch } from "../model-fetch.js";
import { sdkTransport } from "../sdk-transport.js";
import type { Connect } from "../transport.js";

export const connect: Connect = ({ model, url, key }) =>
  sdkTransport(createAnthropic({ baseURL: url, apiKey: key, fetch: modelFetch })(model), {
    prefixMark: { anthropic: { cacheControl: { type: "ephemeral" } } },
  });
