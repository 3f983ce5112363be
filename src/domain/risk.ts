import type { AcceptedRisk } from "./specification.js";

/** Whether the day for its review has passed at a time, which is given in ISO 8601. */
export const isOverdue = ({ reviewBy }: Pick<AcceptedRisk, "reviewBy">, at: string): boolean =>
  reviewBy < at.slice(0, 10);
