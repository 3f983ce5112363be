import { awsRegion } from "./aws-region.js";
import type { Connect, Environment } from "./transport.js";

interface Provider {
  /** A whole spec, with a current model that has a listed price. Help, errors, the workbench and the docs name these. */
  example: string;
  /** Where calls go when the spec has no `@URL`. */
  defaultUrl(env: Environment, model: string): string | undefined;
  /** The variable that would give it one. */
  urlVariable?: string;
  /** Only a hosted provider has an account. */
  account?: {
    /** The first that is set is the key. */
    keyVariables: readonly string[];
    /** With no key, its cloud's own credentials are used. */
    signIn?: true;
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

/** Spelled out, since a type inferred from the table would bring the SDK's typings into every caller of the library. */
export type ProviderName =
  "openai" | "anthropic" | "google" | "vertex" | "mistral" | "azure" | "bedrock" | "ollama" | "compatible" | "local";

export const PROVIDERS: Readonly<Record<ProviderName, Provider>> = {
  openai: {
    example: "openai:gpt-6.1-sol",
    defaultUrl: (env) => env.OPENAI_BASE_URL || "https://api.openai.com/v1",
    account: { keyVariables: ["OPENAI_API_KEY"], hosts: /(^|\.)api\.openai\.com$/, priceList: "openai" },
    concurrency: 16,
    load: () => import("./providers/openai.js"),
  },
  anthropic: {
    example: "anthropic:claude-sonnet-5-5",
    defaultUrl: (env) => versioned(env.ANTHROPIC_BASE_URL || "https://api.anthropic.com", "v1"),
    account: {
      keyVariables: ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"],
      hosts: /^api\.anthropic\.com$/,
      priceList: "anthropic",
    },
    concurrency: 16,
    load: () => import("./providers/anthropic.js"),
  },
  google: {
    example: "google:gemini-3.8-flash",
    defaultUrl: (env) => versioned(env.GOOGLE_GEMINI_BASE_URL || "https://generativelanguage.googleapis.com", "v1beta"),
    account: {
      keyVariables: ["GOOGLE_GENERATIVE_AI_API_KEY", "GEMINI_API_KEY", "GOOGLE_API_KEY"],
      hosts: /^generativelanguage\.googleapis\.com$/,
      priceList: "google",
    },
    concurrency: 16,
    load: () => import("./providers/google.js"),
  },
  vertex: {
    example: "vertex:gemini-3.8-flash",
    defaultUrl: vertexUrl,
    urlVariable: "GOOGLE_CLOUD_PROJECT",
    account: {
      keyVariables: ["GOOGLE_VERTEX_API_KEY"],
      signIn: true,
      hosts: /^([a-z\d-]+-)?aiplatform\.googleapis\.com$/,
      priceList: "google",
    },
    concurrency: 16,
    load: () => import("./providers/vertex.js"),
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
    defaultUrl: (env) =>
      env.AZURE_OPENAI_ENDPOINT ||
      (env.AZURE_RESOURCE_NAME && `https://${env.AZURE_RESOURCE_NAME}.openai.azure.com/openai/v1`),
    urlVariable: "AZURE_OPENAI_ENDPOINT",
    account: {
      keyVariables: ["AZURE_API_KEY", "AZURE_OPENAI_API_KEY"],
      signIn: true,
      hosts: /\.(openai|cognitiveservices|services\.ai)\.azure\.com$/,
      priceList: "azure",
    },
    concurrency: 16,
    load: () => import("./providers/azure.js"),
  },
  bedrock: {
    example: "bedrock:global.anthropic.claude-sonnet-5-5",
    defaultUrl: bedrockUrl,
    urlVariable: "AWS_REGION",
    account: {
      keyVariables: ["AWS_BEARER_TOKEN_BEDROCK"],
      signIn: true,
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
};

/** The vendors' own tools take these variables without the API's version, and other tools with it. */
const versioned = (base: string, version: string): string =>
  /\/v\d\w*\/*$/.test(base) ? base : `${base.replace(/\/+$/, "")}/${version}`;

function bedrockUrl(env: Environment, model: string): string | undefined {
  const region = awsRegion(env, model);
  return env.AWS_ENDPOINT_URL_BEDROCK_RUNTIME || (region && `https://bedrock-runtime.${region}.amazonaws.com`);
}

/** A key of Vertex's express mode needs no project. */
function vertexUrl(env: Environment): string | undefined {
  const project = env.GOOGLE_CLOUD_PROJECT || env.GOOGLE_VERTEX_PROJECT;
  const location = env.GOOGLE_CLOUD_LOCATION || env.GOOGLE_VERTEX_LOCATION || "global";
  const host = `${location === "global" ? "" : `${location}-`}aiplatform.googleapis.com`;
  const base = versioned(env.GOOGLE_VERTEX_BASE_URL || `https://${host}`, "v1");
  return project ? `${base}/projects/${project}/locations/${location}` : env.GOOGLE_VERTEX_API_KEY && base;
}

/** Ollama lets its variable leave out the scheme and the port. */
function ollamaUrl(host: string): string {
  if (host.includes("://")) return host;
  return /:\d+$/.test(host) ? `http://${host}` : `http://${host}:11434`;
}
