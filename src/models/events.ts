import type { Reply } from "../domain/question.js";

/** What a progress display needs to know. Every `reason` is one line, with no secret in it. */
export type PoolEvent =
  /** A reply was stored, usable or not; or, if `replayed`, a stored one answered a question at no cost. */
  | { type: "reply"; model: string; reply: Reply; replayed: boolean }
  | { type: "retrying"; model: string; reason: string }
  /** A setting is left out of the model's calls, or is sent with another value. Once for each setting. */
  | { type: "adjusted"; model: string; reason: string }
  /** Calls are in flight, and none has been answered for this long. 0 when that ends. */
  | { type: "silent"; model: string; host: string; seconds: number; timeoutSeconds: number }
  /** All of the model's calls wait. */
  | { type: "waiting"; model: string; seconds: number; reason: string }
  | { type: "stopped"; model: string; reason: string };
