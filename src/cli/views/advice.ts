import type { Advice } from "../../review/advice.js";

export const adviceLines = ({ sentences, sample }: Advice): string[] => [
  ...sentences,
  ...(sample.length > 0 ? ['"reqfuse queue --sample" lists the sample.'] : []),
];
