import type { Advice } from "../../review/advice.js";

export const adviceLines = ({ sentences, sample, unread, remaining, enough }: Advice): string[] => [
  ...sentences,
  ...(remaining && !enough && sample.length > 0 && sample.length < unread
    ? ['"reqfuse queue --sample" lists the sample.']
    : []),
];
