import { z } from "zod";
import { parseInput } from "../domain/parse-input.js";
import { DECISION_KINDS, type DecisionRequest } from "./decision.js";
import { FIELDS } from "./decision-fields.js";

const requests = Object.entries(DECISION_KINDS).map(([kind, { fields }]) =>
  z.strictObject({ kind: z.literal(kind), ...fields(FIELDS) }),
);

type Request = (typeof requests)[number];

// The types are derived from the same table, entry by entry, which a mapped array cannot express.
export const decisionSchema = z.discriminatedUnion("kind", requests as [Request]) as unknown as z.ZodType<
  DecisionRequest,
  DecisionRequest
>;

export const parseRequest = (request: unknown): DecisionRequest => parseInput(decisionSchema, request, "The decision");
