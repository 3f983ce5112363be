import type { Reply } from "../domain/question.js";

/** What a progress display needs to know. Every `reason` is one line, with no secret in it. */
export type PoolEvent =
  /** A reply was stored, usable or not; or, if `replayed`, a stored one answered a question at no cost. */
  | { type: "reply"; model: string; reply: Reply; replayed: boolean }
  | { type: "retrying"; model: string; reason: string }
  /** All of the model's calls wait. */
  | { type: "waiting"; model: string; seconds: number; reason: string }
  | { type: "stopped"; model: string; reason: string };
