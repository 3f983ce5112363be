import { getModelCapabilities } from "@ai-sdk/anthropic/internal";
import type { Abilities, Call } from "../transport.js";

/** Claude is served by Anthropic and by Bedrock. The models that take no temperature are those that think unasked. */
export function claudeAbilities(model: string): Abilities {
  if (!model.includes("claude-")) return {};
  const { maxOutputTokens, rejectsSamplingParameters } = getModelCapabilities(model);
  return { takesImages: true, replyTokens: maxOutputTokens, reasons: rejectsSamplingParameters };
}

/** Current models cannot be told not to think, and this scale has no step below "low". */
export const effortFromLow = ({ reasoningEffort }: Call) => (reasoningEffort === "none" ? "low" : reasoningEffort);
