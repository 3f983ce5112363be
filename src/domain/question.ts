import type { ZodType } from "zod";

type Purpose =
  | "model"
  | "draft"
  | "merge"
  | "critique"
  | "assess"
  | "screen"
  | "transcribe"
  | "extract"
  | "map"
  | "adapt"
  | "reword";

export const REASONING_EFFORTS = ["none", "low", "medium", "high"] as const;
export type ReasoningEffort = (typeof REASONING_EFFORTS)[number];

/** One call to a model. Equal questions share one stored reply, so `run` is what keeps repeated runs apart. */
export interface Question<Answer> {
  purpose: Purpose;
  control?: string;
  run?: string;
  /** The system description. Sent first, and byte-identical across calls, so that prefix caches hit. */
  prefix: string;
  prompt: string;
  /** Sent after the prompt, to a model that takes images. */
  images?: { mediaType: string; bytes: Uint8Array }[];
  schema: ZodType<Answer>;
  temperature?: number;
  /** Room for the answer. Room for reasoning is added to it, and more if the reply is cut off. */
  maxOutputTokens: number;
}

/** A model as the method sees it. Storage, retries, rate limits and the budget are behind `ask`. */
export interface Model {
  /** `provider:name`, without its endpoint. */
  name: string;
  /** Prompt and reply together. Undefined when unknown. */
  contextTokens: number | undefined;
  /** The longest reply that it gives. Undefined when unknown. */
  replyTokens?: number;
  /** Undefined when unknown. */
  takesImages?: boolean;
  /** Rejects with a `CallFailure` when no usable reply is to be had. */
  ask<Answer>(question: Question<Answer>): Promise<Answer>;
}

type FailureKind =
  /** This question got no usable reply. Others may. */
  | "call"
  /** The prompt does not fit. A shorter one may. */
  | "too-long"
  /** The reply does not fit the longest that the model gives. Asking for less at once may help. */
  | "cut-off"
  /** The model takes no more calls: a wrong key, a spent quota, a dead endpoint. */
  | "model"
  /** The call was not sent, because it could overrun the budget. */
  | "budget";

export class CallFailure extends Error {
  override readonly name = "CallFailure";
  readonly kind: FailureKind;
  /** Counts the failed attempt as a repeated one, if the caller goes on to ask in another way. */
  readonly onRetry: (() => void) | undefined;

  constructor(kind: FailureKind, message: string, onRetry?: () => void) {
    super(message);
    this.kind = kind;
    this.onRetry = onRetry;
  }
}

/** Call it before asking for less at once. It throws the error again, unless a reply was cut off and there is less to ask. */
export function retryIfCutOff(error: unknown, { canAskLess }: { canAskLess: boolean }): void {
  if (!(error instanceof CallFailure && error.kind === "cut-off" && canAskLess)) throw error;
  error.onRetry?.();
}

export interface Usage {
  /** Includes the cached ones. */
  inputTokens: number;
  cachedTokens: number;
  outputTokens: number;
}

/** A reply as it arrived, before any parsing. */
export interface Reply extends Usage {
  /** A digest of the model's name and the question. */
  key: string;
  model: string;
  purpose: Purpose;
  control?: string;
  run?: string;
  text: string;
  finishReason: string;
  /** The settings really used, which lack any that the model refused. */
  settings: {
    temperature?: number;
    maxOutputTokens?: number;
    reasoningEffort?: ReasoningEffort;
    responseFormat: boolean;
  };
  /** In US dollars. Null when the price is unknown. */
  cost: number | null;
}

/** Where replies are kept. `record` resolves once the reply is durable, and rejects if it cannot be. */
export interface Ledger {
  /** Oldest first. */
  replies(key: string): Promise<Reply[]>;
  record(reply: Reply): Promise<void>;
}

/** An estimate without a tokeniser: four bytes of UTF-8 a token, which also holds roughly for CJK. */
export const roughTokens = (text: string): number => Math.ceil(Buffer.byteLength(text) / 4);
