import { createMistral } from "@ai-sdk/mistral";
import { modelFetch } from "../model-fetch.js";
import { sdkTransport } from "../sdk-transport.js";
import type { Connect } from "../transport.js";

export const connect: Connect = ({ model, url, key }) =>
  sdkTransport(createMistral({ baseURL: url, apiKey: key, fetch: modelFetch })(model));
