import type { Question, ReasoningEffort, Usage } from "../domain/question.js";

/** The parts of a request that a server may refuse, and that a call can do without. Undefined is not sent. */
export interface CallSettings {
  /** A JSON Schema. The SDK has a type for one, which would bring its typings into every caller of the library. */
  schema: object | undefined;
  temperature: number | undefined;
  maxOutputTokens: number | undefined;
  reasoningEffort: ReasoningEffort | undefined;
  /** The same for all calls that share a prefix, for providers whose cache needs a key or a mark. */
  cacheKey: string | undefined;
  /** Tells a provider that could keep the request not to. */
  store: false | undefined;
}

/** One request, in no provider's format. */
export interface Call extends CallSettings {
  system: string;
  user: string;
  images: NonNullable<Question<unknown>["images"]>;
}

export interface BilledUsage extends Usage {
  /** The input tokens that were written to a prefix cache, which some providers charge extra for. */
  cacheWriteTokens?: number;
}

export interface Completion {
  /** For a refusal, this starts with the provider's reason. */
  text: string;
  /** The AI SDK's unified reasons, or `prompt-truncated`. */
  finishReason: string;
  usage: BilledUsage;
  /** As really sent. */
  temperature: number | undefined;
}

/** What is known of a model without a request. */
export interface Abilities {
  contextTokens?: number;
  replyTokens?: number;
  takesImages?: boolean;
  /** Whether it reasons when no effort is set. */
  reasons?: boolean;
}

/** A provider's wire format, and nothing else: `send` makes one attempt, and throws whatever went wrong. */
export interface Transport extends Abilities {
  send(call: Call, signal: AbortSignal): Promise<Completion>;
  /** The names of the models that the endpoint offers, where it can list them. */
  listModels?(signal: AbortSignal): Promise<string[]>;
  close?(): Promise<void>;
}

export type Environment = Readonly<Record<string, string | undefined>>;

export interface Connection {
  model: string;
  url: string;
  /** Empty when the endpoint has none. */
  key: string;
  /** Where the key came from. */
  variable: string;
  /** Whether the endpoint may be sent the credentials that the user signed in to its cloud with. */
  signIn: boolean;
  env: Environment;
  /** What a file's path is relative to. */
  folder: string;
  contextTokens: number | undefined;
}

export type Connect = (connection: Connection) => Transport | Promise<Transport>;
