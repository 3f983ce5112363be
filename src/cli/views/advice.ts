import type { Advice } from "../../review/advice/advice.js";
import { isSampleWorthReading } from "../../review/advice/sentences.js";

export const adviceLines = (advice: Advice): string[] => [
  ...advice.sentences,
  ...(isSampleWorthReading(advice) ? ['"reqfuse queue --sample" lists the sample.'] : []),
];
