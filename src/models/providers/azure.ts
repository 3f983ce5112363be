import { createAzure } from "@ai-sdk/azure";
import { modelFetch } from "../model-fetch.js";
import { sdkTransport } from "../sdk-transport.js";
import type { Connect } from "../transport.js";

export const connect: Connect = ({ model, url, key }) => {
  // The portal shows a resource's endpoint with no path.
  const baseURL = new URL(url).pathname === "/" ? `${url}/openai/v1` : url;
  return sdkTransport(createAzure({ baseURL, apiKey: key, fetch: modelFetch }).chat(model), {
    replyLimit: (maxCompletionTokens) => ({ openai: { maxCompletionTokens } }),
  });
};
