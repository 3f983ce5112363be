import type { Advice } from "../../ranking/advice/advice.js";
import { isSampleWorthReading } from "../../ranking/advice/sentences.js";

export const adviceLines = (advice: Advice): string[] => [
  ...advice.sentences,
  ...(isSampleWorthReading(advice) ? ['"reqfuse queue --sample" lists the sample.'] : []),
];
