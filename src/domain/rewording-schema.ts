import { z } from "zod";

/** A new wording that a model proposes for a candidate, or null to leave it as it is. */
export const rewordingSchema = z
  .object({
    text: z.string().max(900),
    title: z.string().max(100),
    rationale: z.string().max(400),
    verification: z.string().max(400),
  })
  .nullable();
