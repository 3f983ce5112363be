import { createAmazonBedrock } from "@ai-sdk/amazon-bedrock";
import { modelFetch } from "../model-fetch.js";
import { sdkTransport } from "../sdk-transport.js";
import type { Connect } from "../transport.js";

/** The families that take a cache point. The others answer one with an error. */
const CACHING = /anthropic\.claude-(?!3-(haiku|sonnet|opus|5-sonnet)|v2|instant)|amazon\.nova/;

export const connect: Connect = ({ model, url, key, env }) => {
  const signed = !key && env.AWS_ACCESS_KEY_ID;
  const bedrock = createAmazonBedrock({
    baseURL: url,
    region: /bedrock-runtime[^.]*\.([^.]+)/.exec(url)?.[1] ?? env.AWS_REGION,
    // Given no credentials at all, the SDK would take the process's own, whatever the host.
    apiKey: signed ? "" : key || "none",
    accessKeyId: env.AWS_ACCESS_KEY_ID,
    secretAccessKey: env.AWS_SECRET_ACCESS_KEY,
    sessionToken: env.AWS_SESSION_TOKEN,
    fetch: modelFetch,
  });
  const prefixMark = CACHING.test(model) ? { bedrock: { cachePoint: { type: "default" } } } : undefined;
  return sdkTransport(bedrock(model), { prefixMark });
};
