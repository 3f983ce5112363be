import { z } from "zod";
import { renderControl } from "../../domain/catalog.js";
import type { Chain } from "../chain.js";
import * as step from "./instructions.js";

// A model writes fields in the schema's order, so it reasons and binds before it drafts.
const schema = z.object({
  applicability: step.applicabilitySchema,
  bindings: step.bindingsSchema,
  requirements: step.requirementsSchema,
});

const INSTRUCTIONS = `${step.ROLE} Work in three steps.

1. applicability. ${step.APPLICABILITY} If it does not, leave the other two lists empty.
2. bindings. ${step.BINDINGS}
3. requirements. ${step.REQUIREMENTS}

${step.IN_JSON}`;

/** All three steps in one call. */
export const compact: Chain = ({ control, parameters, ask }) =>
  ask(`${INSTRUCTIONS}\n\n${step.renderParameters(parameters)}${renderControl(control)}`, schema);
