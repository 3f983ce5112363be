import type { IncomingHttpHeaders } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { digest } from "../../src/domain/digest.js";
import type { ModelChoice } from "../../src/models/pool.js";
import type { ProviderName } from "../../src/models/providers.js";
import { keyVariableOf } from "../../src/models/spec.js";
import type { Environment } from "../../src/models/transport.js";
import { testPool, YES } from "./mock-pool.js";
import { respond, serve } from "./mock-server.js";

type Scripted = [status: number, body: unknown, headers?: Record<string, string>];
type Ending = "done" | "cut" | "filtered";

/** A provider's wire format. Every reply reports 1,000 input tokens, 600 of them cached, and 50 output tokens. */
interface WireFormat {
  model: string;
  path: string;
  /** Given the key "test-key". */
  keyHeader: Record<string, string>;
  /** What a request must hold for the system text "SYSTEM", the prompt "PROMPT", temperature 0.5 and 100 tokens. */
  request(schema: unknown): object;
  reply(text: string, ending: Ending): object;
  /** The provider's refusals, as status and body, by what they should lead to. */
  refusals: Partial<
    Record<"key" | "quota" | "region" | "tooHigh" | "tooLong" | "missing" | "busy" | "temperature", [number, object]>
  >;
}

const messages = [
  { role: "system", content: "SYSTEM" },
  { role: "user", content: "PROMPT" },
];
const CACHE_KEY = digest("SYSTEM");
const bearer = { authorization: "Bearer test-key" };
const coded = (code: string | number, message: string) => ({ error: { code, message } });
const typed = (type: string, message: string) => ({ type: "error", error: { type, message } });

const chatRequest = (limit: string) => (schema: unknown) => ({
  messages,
  temperature: 0.5,
  [limit]: 100,
  response_format: { type: "json_schema", json_schema: { schema } },
});

const chatReply = (content: string, ending: Ending) => ({
  id: "1",
  object: "chat.completion",
  choices: [
    {
      index: 0,
      message: { role: "assistant", content },
      finish_reason: { done: "stop", cut: "length", filtered: "content_filter" }[ending],
    },
  ],
  usage: {
    prompt_tokens: 1000,
    completion_tokens: 50,
    total_tokens: 1050,
    prompt_tokens_details: { cached_tokens: 600 },
  },
});

const openai: WireFormat = {
  model: "gpt-4o",
  path: "/chat/completions",
  keyHeader: bearer,
  request: (schema) => ({ ...chatRequest("max_completion_tokens")(schema), store: false, prompt_cache_key: CACHE_KEY }),
  reply: chatReply,
  refusals: {
    key: [401, coded("invalid_api_key", "Incorrect API key provided: test-key.")],
    quota: [429, coded("insufficient_quota", "You exceeded your current quota, please check your plan.")],
    tooLong: [400, coded("context_length_exceeded", "This model's maximum context length is 128000 tokens.")],
    region: [403, coded("unsupported_country_region_territory", "Country, region, or territory not supported")],
    tooHigh: [
      400,
      coded("invalid_value", "max_tokens is too large: 100. This model supports at most 64 completion tokens."),
    ],
    missing: [404, coded("model_not_found", "The model does not exist.")],
    busy: [429, coded("rate_limit_exceeded", "Rate limit reached on tokens per min (TPM).")],
    temperature: [400, coded("unsupported_value", "Unsupported value: 'temperature' does not support 0.5.")],
  },
};

const googleQuota = (quotaId: string) => ({
  error: {
    code: 429,
    status: "RESOURCE_EXHAUSTED",
    message: "You exceeded your current quota, please check your plan and billing details.",
    details: [{ violations: [{ quotaId }] }, { retryDelay: "0.01s" }],
  },
});

const google: WireFormat = {
  model: "gemini-3.8-flash",
  path: "/models/gemini-3.8-flash:generateContent",
  keyHeader: { "x-goog-api-key": "test-key" },
  request: (responseSchema) => ({
    systemInstruction: { parts: [{ text: "SYSTEM" }] },
    contents: [{ role: "user", parts: [{ text: "PROMPT" }] }],
    generationConfig: {
      temperature: 0.5,
      maxOutputTokens: 100 + 16_384,
      responseMimeType: "application/json",
      responseSchema,
    },
  }),
  reply: (text, ending) => ({
    ...(ending === "filtered"
      ? { promptFeedback: { blockReason: "SAFETY" } }
      : { candidates: [{ content: { parts: [{ text }] }, finishReason: ending === "cut" ? "MAX_TOKENS" : "STOP" }] }),
    usageMetadata: {
      promptTokenCount: 1000,
      cachedContentTokenCount: 600,
      candidatesTokenCount: 20,
      thoughtsTokenCount: 30,
    },
  }),
  refusals: {
    key: [400, coded(400, "API key not valid. Please pass a valid API key.")],
    quota: [429, googleQuota("GenerateRequestsPerDayPerProjectPerModel")],
    tooLong: [400, coded(400, "The input token count (2000000) exceeds the maximum number of tokens allowed.")],
    region: [
      400,
      {
        error: { code: 400, status: "FAILED_PRECONDITION", message: "User location is not supported for the API use." },
      },
    ],
    missing: [404, coded(404, "models/x is not found for API version v1beta")],
    busy: [429, googleQuota("GenerateRequestsPerMinutePerProjectPerModel")],
  },
};

export const WIRE_FORMATS: Record<Exclude<ProviderName, "local">, WireFormat> = {
  openai,
  azure: {
    ...openai,
    model: "my-deployment",
    keyHeader: { "api-key": "test-key" },
    refusals: {
      key: [401, coded("401", "Access denied due to invalid subscription key or wrong API endpoint.")],
      missing: [404, coded("DeploymentNotFound", "The API deployment for this resource does not exist.")],
      busy: [429, coded("429", "Requests have exceeded token rate limit. To increase it, request more quota.")],
    },
  },
  compatible: {
    ...openai,
    model: "org/model",
    request: chatRequest("max_tokens"),
    refusals: {
      quota: [402, coded(402, "Insufficient credits")],
      tooLong: [400, typed("exceed_context_size_error", "request (9000 tokens) exceeds the available context size")],
      busy: [503, coded(503, "Loading model")],
    },
  },
  mistral: {
    ...openai,
    model: "mistral-large-latest",
    request: (schema) => ({
      ...chatRequest("max_tokens")(schema),
      prompt_cache_key: CACHE_KEY,
      messages: [messages[0], { role: "user", content: [{ type: "text", text: "PROMPT" }] }],
    }),
    refusals: {
      key: [401, { message: "Unauthorized" }],
      tooLong: [400, { object: "error", message: "Prompt is too large for model with 32768 maximum context length" }],
      missing: [400, { object: "error", type: "invalid_model", message: "Invalid model: x" }],
      busy: [429, { message: "Requests rate limit exceeded" }],
      temperature: [422, { detail: [{ loc: ["body", "temperature"], msg: "Input should be less than 1.5" }] }],
    },
  },
  anthropic: {
    model: "claude-sonnet-4-6",
    path: "/messages",
    keyHeader: { "x-api-key": "test-key" },
    request: (schema) => ({
      system: [{ type: "text", text: "SYSTEM", cache_control: { type: "ephemeral" } }],
      messages: [{ role: "user", content: [{ type: "text", text: "PROMPT" }] }],
      temperature: 0.5,
      max_tokens: 100,
      output_config: { format: { type: "json_schema", schema } },
    }),
    reply: (text, ending) => ({
      type: "message",
      role: "assistant",
      content: [{ type: "text", text }],
      stop_reason: { done: "end_turn", cut: "max_tokens", filtered: "refusal" }[ending],
      usage: { input_tokens: 100, cache_creation_input_tokens: 300, cache_read_input_tokens: 600, output_tokens: 50 },
    }),
    refusals: {
      key: [401, typed("authentication_error", "invalid x-api-key")],
      quota: [400, typed("invalid_request_error", "Your credit balance is too low to access the API.")],
      tooLong: [400, typed("invalid_request_error", "prompt is too long: 208656 tokens > 200000 maximum")],
      tooHigh: [
        400,
        typed("invalid_request_error", "max_tokens: 100 > 64, which is the maximum allowed number of output tokens"),
      ],
      missing: [404, typed("not_found_error", "model: x")],
      busy: [529, typed("overloaded_error", "Overloaded")],
      temperature: [400, typed("invalid_request_error", "`temperature` is deprecated for this model.")],
    },
  },
  google,
  vertex: {
    ...google,
    path: `/publishers/google${google.path}`,
    refusals: {
      key: [403, coded(403, "Permission 'aiplatform.endpoints.predict' denied on resource.")],
      quota: [
        429,
        { error: { code: 429, status: "RESOURCE_EXHAUSTED", message: "Your prepayment credits are depleted." } },
      ],
      busy: [429, coded(429, "Resource exhausted. Please try again later.")],
    },
  },
  bedrock: {
    model: "amazon.nova-pro-v1:0",
    path: "/model/amazon.nova-pro-v1%3A0/converse",
    keyHeader: bearer,
    request: (json) => ({
      system: [{ text: "SYSTEM" }, { cachePoint: { type: "default" } }],
      messages: [{ role: "user", content: [{ text: "PROMPT" }] }],
      inferenceConfig: { temperature: 0.5, maxTokens: 100 },
      toolConfig: { tools: [{ toolSpec: { name: "json", inputSchema: { json } } }] },
    }),
    reply: (text, ending) => ({
      output: {
        message: {
          role: "assistant",
          content: [
            ending === "done" ? { toolUse: { toolUseId: "1", name: "json", input: JSON.parse(text) } } : { text },
          ],
        },
      },
      stopReason: { done: "tool_use", cut: "max_tokens", filtered: "guardrail_intervened" }[ending],
      usage: { inputTokens: 400, cacheReadInputTokens: 600, outputTokens: 50, totalTokens: 1050 },
    }),
    refusals: {
      key: [403, { message: "The security token included in the request is invalid." }],
      quota: [429, { message: "Too many tokens per day, please wait before trying again." }],
      tooLong: [400, { message: "Input is too long for requested model." }],
      tooHigh: [400, { message: "The maximum tokens you requested exceeds the model limit of 64." }],
      missing: [400, { message: "The provided model identifier is invalid." }],
      busy: [429, { message: "Too many tokens, please wait before trying again." }],
    },
  },
  ollama: {
    model: "qwen3:14b",
    path: "/api/chat",
    keyHeader: bearer,
    request: (format) => ({
      messages,
      format,
      stream: false,
      truncate: false,
      options: { num_ctx: 8192, num_predict: 100, temperature: 0.5 },
    }),
    reply: (content, ending) => ({
      message: { role: "assistant", content },
      done: true,
      done_reason: ending === "cut" ? "length" : "stop",
      prompt_eval_count: 1000,
      eval_count: 50,
    }),
    refusals: {
      tooLong: [400, { error: "the input length exceeds the context length" }],
      missing: [404, { error: "model 'qwen3:14b' not found" }],
      busy: [503, { error: "server busy, please try again. maximum pending requests exceeded" }],
    },
  },
};

/** Gives the scripted responses in turn, and a good reply after them. It lists one model, in both forms of list. */
export async function serveProvider(provider: keyof typeof WIRE_FORMATS, script: Scripted[] = []) {
  const seen: { path?: string; headers: IncomingHttpHeaders; body: unknown }[] = [];
  const { origin, close } = await serve(async (request, response) => {
    if (request.method === "GET") {
      const isGoogleForm = provider === "google" || provider === "ollama";
      return respond(
        response,
        200,
        isGoogleForm ? { models: [{ name: "models/offered" }] } : { data: [{ id: "offered" }] },
      );
    }
    seen.push({ path: request.url, headers: request.headers, body: await json(request) });
    respond(response, ...(script[seen.length - 1] ?? [200, WIRE_FORMATS[provider].reply(JSON.stringify(YES), "done")]));
  });
  onTestFinished(close);
  return { seen, origin, url: `${origin}/base` };
}

/** A model of that provider, with the key "test-key" unless `env` is given. */
export async function providerModel(
  provider: keyof typeof WIRE_FORMATS,
  script: Scripted[] = [],
  {
    env,
    model = WIRE_FORMATS[provider].model,
    ...choice
  }: { env?: Environment; model?: string } & Partial<ModelChoice> = {},
) {
  const { seen, url } = await serveProvider(provider, script);
  const { pool, ledger, events } = testPool({ env: env ?? { [keyVariableOf(new URL(url))]: "test-key" } });
  return { seen, ledger, events, model: await pool.open({ ...choice, spec: `${provider}:${model}@${url}` }) };
}
