import type { Connect, Environment } from "./transport.js";

interface Provider {
  /** A whole spec, for help and errors. */
  example: string;
  /** Where calls go when the spec has no `@URL`. */
  defaultUrl(env: Environment): string | undefined;
  /** Only a hosted provider has an account. */
  account?: {
    /** The first that is set is the key. */
    keyVariables: readonly string[];
    /** Variables that together sign a request, in place of a key. */
    signingVariables?: readonly string[];
    /** The hosts, beside the default one, that its keys may be sent to. */
    hosts: RegExp;
    /** Its id in the price list. */
    priceList: string;
  };
  /** Runs on the user's own hardware, which holds one model at a time and charges nothing. */
  onOwnHardware?: true;
  /** Calls at once to one endpoint, unless the user says otherwise. */
  concurrency: number;
  load(): Promise<{ connect: Connect }>;
}

const TABLE = {
  openai: {
    example: "openai:gpt-5",
    defaultUrl: (env) => env.OPENAI_BASE_URL || "https://api.openai.com/v1",
    account: { keyVariables: ["OPENAI_API_KEY"], hosts: /(^|\.)api\.openai\.com$/, priceList: "openai" },
    concurrency: 16,
    load: () => import("./providers/openai.js"),
  },
  anthropic: {
    example: "anthropic:claude-sonnet-4-5",
    defaultUrl: (env) => env.ANTHROPIC_BASE_URL || "https://api.anthropic.com/v1",
    account: { keyVariables: ["ANTHROPIC_API_KEY"], hosts: /^api\.anthropic\.com$/, priceList: "anthropic" },
    concurrency: 16,
    load: () => import("./providers/anthropic.js"),
  },
  google: {
    example: "google:gemini-2.5-pro",
    defaultUrl: () => "https://generativelanguage.googleapis.com/v1beta",
    account: {
      keyVariables: ["GOOGLE_GENERATIVE_AI_API_KEY", "GEMINI_API_KEY"],
      hosts: /^generativelanguage\.googleapis\.com$/,
      priceList: "google",
    },
    concurrency: 16,
    load: () => import("./providers/google.js"),
  },
  mistral: {
    example: "mistral:mistral-large-latest",
    defaultUrl: () => "https://api.mistral.ai/v1",
    account: { keyVariables: ["MISTRAL_API_KEY"], hosts: /\.mistral\.ai$/, priceList: "mistral" },
    concurrency: 8,
    load: () => import("./providers/mistral.js"),
  },
  azure: {
    example: "azure:DEPLOYMENT@https://RESOURCE.openai.azure.com/openai/v1",
    defaultUrl: (env) => env.AZURE_RESOURCE_NAME && `https://${env.AZURE_RESOURCE_NAME}.openai.azure.com/openai/v1`,
    account: {
      keyVariables: ["AZURE_API_KEY", "AZURE_OPENAI_API_KEY"],
      hosts: /\.(openai|cognitiveservices|services\.ai)\.azure\.com$/,
      priceList: "azure",
    },
    concurrency: 16,
    load: () => import("./providers/azure.js"),
  },
  bedrock: {
    example: "bedrock:MODEL_ID@https://bedrock-runtime.REGION.amazonaws.com",
    defaultUrl: (env) =>
      env.AWS_ENDPOINT_URL_BEDROCK_RUNTIME ||
      (env.AWS_REGION && `https://bedrock-runtime.${env.AWS_REGION}.amazonaws.com`),
    account: {
      keyVariables: ["AWS_BEARER_TOKEN_BEDROCK"],
      signingVariables: ["AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"],
      hosts: /(^|\.)bedrock-runtime(-fips)?\.[a-z]+(-[a-z]+)+-\d\.(vpce\.)?amazonaws\.com$/,
      priceList: "aws",
    },
    concurrency: 8,
    load: () => import("./providers/bedrock.js"),
  },
  ollama: {
    example: "ollama:qwen3:14b",
    defaultUrl: (env) => ollamaUrl(env.OLLAMA_HOST || "127.0.0.1"),
    onOwnHardware: true,
    concurrency: 2,
    load: () => import("./providers/ollama.js"),
  },
  compatible: {
    example: "compatible:NAME@http://127.0.0.1:8000/v1",
    defaultUrl: () => undefined,
    concurrency: 8,
    load: () => import("./providers/compatible.js"),
  },
  local: {
    example: "local:models/model.gguf",
    defaultUrl: () => undefined,
    onOwnHardware: true,
    concurrency: 1,
    load: () => import("./providers/local.js"),
  },
} satisfies Record<string, Provider>;

export type ProviderName = keyof typeof TABLE;

export const PROVIDERS: Readonly<Record<ProviderName, Provider>> = TABLE;

/** Ollama lets its variable leave out the scheme and the port. */
function ollamaUrl(host: string): string {
  if (host.includes("://")) return host;
  return /:\d+$/.test(host) ? `http://${host}` : `http://${host}:11434`;
}
