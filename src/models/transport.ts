import type { Usage } from "../domain/question.js";

/** One request, in no provider's format. A setting that is undefined is not sent. */
export interface Call {
  system: string;
  user: string;
  /** A JSON Schema. The SDK has a type for one, which would bring its typings into every caller of the library. */
  schema: object | undefined;
  temperature: number | undefined;
  maxOutputTokens: number | undefined;
}

export interface BilledUsage extends Usage {
  /** The input tokens that were written to a prefix cache, which some providers charge extra for. */
  cacheWriteTokens?: number;
}

export interface Completion {
  text: string;
  /** The AI SDK's unified reasons, or `prompt-truncated`. */
  finishReason: string;
  usage: BilledUsage;
  /** As really sent. */
  temperature: number | undefined;
}

/** A provider's wire format, and nothing else: `send` makes one attempt, and throws whatever went wrong. */
export interface Transport {
  send(call: Call, signal: AbortSignal): Promise<Completion>;
  /** Where the provider can tell without a request. */
  contextTokens?: number;
  close?(): Promise<void>;
}

export type Environment = Readonly<Record<string, string | undefined>>;

export interface Connection {
  model: string;
  url: string;
  /** Empty when the endpoint has none. */
  key: string;
  env: Environment;
  /** What a file's path is relative to. */
  folder: string;
  contextTokens: number | undefined;
}

export type Connect = (connection: Connection) => Transport | Promise<Transport>;
