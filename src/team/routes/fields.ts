import { z } from "zod";

/** A name that people see: one line, with nothing invisible in it. */
export const label = z
  .string()
  .trim()
  .min(1)
  .max(150)
  .regex(/^[^\p{Cc}\p{Cs}\p{Bidi_Control}]*$/u, "must be one line of plain text");

export const DONE = { done: true };
